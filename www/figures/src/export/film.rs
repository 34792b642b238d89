//! Frames as an animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::Bitmap;

/// Colours that agree in their top five bits share a bin.
const BINS: usize = 1 << 15;
/// The palette's last place stands for "as in the frame before".
const UNCHANGED: u8 = u8::MAX;

/// A GIF that loops. Each frame stores only the pixels that differ from the one before.
pub struct Film {
    encoder: Encoder<Vec<u8>>,
    size: (u16, u16),
    palette: Vec<[u8; 3]>,
    /// Each bin's place in the palette, once it has been looked for.
    places: Vec<Option<u8>>,
    shown: Vec<u8>,
}

fn bin([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

/// The mean colours of the fullest bins. A figure is a few flat colours and their blends, and those stay true.
fn palette_of(sample: &Bitmap) -> Vec<[u8; 3]> {
    let mut totals = vec![[0; 4]; BINS];
    for &pixel in sample.rgba.as_chunks().0 {
        let (total, [red, green, blue, _]) = (&mut totals[bin(pixel)], pixel.map(u32::from));
        *total = [total[0] + 1, total[1] + red, total[2] + green, total[3] + blue];
    }
    let mut fullest =
        std::collections::BinaryHeap::from_iter(totals.into_iter().filter(|total| total[0] > 0));
    let mean = |[count, sums @ ..]: [u32; 4]| sums.map(|sum| ((sum + count / 2) / count) as u8);
    std::iter::from_fn(|| fullest.pop()).take(UNCHANGED.into()).map(mean).collect()
}

impl Film {
    /// Takes its size and colours from `sample`.
    pub fn new(sample: &Bitmap) -> Option<Self> {
        let (size, palette) =
            ((sample.width.try_into().ok()?, sample.height.try_into().ok()?), palette_of(sample));
        let mut table = palette.concat();
        table.resize(3 * 256, 0);
        let mut encoder = Encoder::new(Vec::new(), size.0, size.1, &table).ok()?;
        encoder.set_repeat(Repeat::Infinite).ok()?;
        let shown = vec![UNCHANGED; sample.width * sample.height];
        Some(Self { encoder, size, palette, places: vec![None; BINS], shown })
    }

    /// Adds a frame of the film's size, which stays for so many hundredths of a second.
    pub fn add(&mut self, frame: &Bitmap, delay: u16) -> Option<()> {
        let mut changes = Vec::with_capacity(self.shown.len());
        for (&pixel, shown) in frame.rgba.as_chunks().0.iter().zip(&mut self.shown) {
            let place = *self.places[bin(pixel)].get_or_insert_with(|| nearest(&self.palette, pixel));
            changes.push(if std::mem::replace(shown, place) == place { UNCHANGED } else { place });
        }
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: self.size.0,
            height: self.size.1,
            buffer: changes.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).ok()
    }

    pub fn finish(self) -> Option<Vec<u8>> {
        self.encoder.into_inner().ok()
    }
}

fn nearest(palette: &[[u8; 3]], pixel: [u8; 4]) -> u8 {
    let gap = |colour: &[u8; 3]| {
        colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    (0..=u8::MAX).zip(palette).min_by_key(|(_, colour)| gap(colour)).map_or(0, |(place, _)| place)
}
