use likeness::Progress;
use likeness::noise::{self, Curve, Sample};
use likeness_protocol::measures::{SampleQuery, SweepQuery};

use crate::worker::{Result, Serve, Task};

/// More dots than this would only cover each other.
const MOST_DOTS: usize = 2_500;

impl Serve for SampleQuery {
    async fn serve(self, _: &Task<Self>, progress: Progress) -> Result<Vec<Sample>> {
        let mut samples = noise::sample(&self.options, self.level, progress).await?;
        for values in samples.iter_mut().flat_map(|sample| [&mut sample.truth, &mut sample.estimate]) {
            *values = values.iter().copied().step_by(values.len().div_ceil(MOST_DOTS)).collect();
        }
        Ok(samples)
    }
}

impl Serve for SweepQuery {
    async fn serve(self, _: &Task<Self>, progress: Progress) -> Result<Vec<Curve>> {
        Ok(noise::sweep(&self.options, &self.levels, progress).await?)
    }
}
