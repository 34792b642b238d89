//! Long work, a bounded piece at a time.
//!
//! An algorithm is an ordinary loop in an `async fn` that awaits [`Progress::reach`] every millisecond or so of
//! work. Nothing ever waits for anything: `async` only lets the compiler write the state machine.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::Crew;

/// Where work says how far it has come, and pauses.
#[derive(Clone, Debug)]
pub struct Progress {
    done: Rc<Cell<f64>>,
    from: f64,
    to: f64,
    crew: Option<Rc<Crew>>,
}

impl Progress {
    /// Ends a step, with `fraction` of this work done.
    pub async fn reach(&self, fraction: f64) {
        self.done.set(self.done.get().max(self.overall(fraction)));
        let mut paused = false;
        poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    /// Ends a step, with `done` of `total` equal pieces done.
    pub async fn count(&self, done: usize, total: usize) {
        self.reach(done as f64 / total.max(1) as f64).await;
    }

    /// The progress of a stage that spans the fractions `from..to` of this work.
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self { from: self.overall(from), to: self.overall(to), ..self.clone() }
    }

    /// The progress of stage `index` of `stages` equal ones.
    pub fn stage(&self, index: usize, stages: usize) -> Self {
        self.part(index as f64 / stages as f64, (index + 1) as f64 / stages as f64)
    }

    /// The same progress, of work whose starts and draws are shared with other workers.
    pub fn with_crew(self, crew: Rc<Crew>) -> Self {
        Self { crew: Some(crew), ..self }
    }

    pub(crate) fn without_crew(&self) -> (Self, Option<Rc<Crew>>) {
        (Self { crew: None, ..self.clone() }, self.crew.clone())
    }

    fn overall(&self, fraction: f64) -> f64 {
        self.from + (self.to - self.from) * fraction.clamp(0.0, 1.0)
    }
}

#[derive(Debug, PartialEq)]
pub enum Step<T> {
    /// The fraction done so far. It never falls.
    Working(f64),
    Done(T),
}

/// Work in progress. Its owner decides when to step it, and cancels it by dropping it.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    done: Rc<Cell<f64>>,
}

impl<'a, T> Job<'a, T> {
    pub fn new<F: Future<Output = T> + 'a>(work: impl FnOnce(Progress) -> F) -> Self {
        let done = Rc::new(Cell::new(0.0));
        Self { work: Box::pin(work(Progress { done: done.clone(), from: 0.0, to: 1.0, crew: None })), done }
    }

    /// Does the next piece of work. Not to be called again after [`Step::Done`].
    pub fn step(&mut self) -> Step<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Step::Done(output),
            Poll::Pending => Step::Working(self.done.get()),
        }
    }
}

/// Takes work to its end: `run(|progress| mds::fit(&rdm, &options, progress))`.
pub fn run<F: Future>(work: impl FnOnce(Progress) -> F) -> F::Output {
    let mut job = Job::new(work);
    loop {
        if let Step::Done(output) = job.step() {
            return output;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_report_their_share_of_the_whole() {
        let mut job = Job::new(|progress| async move {
            progress.stage(0, 2).reach(0.5).await;
            progress.stage(1, 2).part(0.5, 1.0).count(1, 2).await;
            "end"
        });
        assert_eq!(job.step(), Step::Working(0.25));
        assert_eq!(job.step(), Step::Working(0.875));
        assert_eq!(job.step(), Step::Done("end"));
    }
}
