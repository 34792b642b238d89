//! One job, shared among workers that never wait for each other.
//!
//! Every worker runs the whole job. Where it loops over independent [`Pieces`], such as starts or draws, the lead
//! works from the front and its helpers from the back, and each skips what it has heard from the others. A piece
//! depends only on its index, so the result is that of one worker, however late the news comes or if it never does.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Progress, Result};

/// Which of the job's loops, and which piece of it.
type Place = (usize, usize);

/// One worker's part in one job. Its host carries the news between workers. The default is the lead's.
#[derive(Debug, Default)]
pub struct Crew {
    /// For a helper: its number, and how many helpers there are.
    seat: Option<(usize, usize)>,
    loops: Cell<usize>,
    heard: RefCell<BTreeMap<usize, BTreeMap<usize, Vec<u8>>>>,
    news: RefCell<Vec<(Place, Vec<u8>)>>,
}

impl Crew {
    pub fn helper(number: usize, helpers: usize) -> Self {
        Self { seat: Some((number, helpers)), ..Self::default() }
    }

    /// Whether the job has come to anything that can be shared.
    pub fn has_pieces(&self) -> bool {
        self.loops.get() > 0
    }

    /// The pieces finished here since the last call, for every other worker to [`hear`](Self::hear).
    pub fn take_news(&self) -> Option<Vec<u8>> {
        let news = self.news.take();
        (!news.is_empty()).then(|| encode(&news))
    }

    pub fn hear(&self, news: &[u8]) {
        let news: Vec<(Place, Vec<u8>)> = postcard::from_bytes(news).unwrap_or_default();
        news.into_iter().for_each(|(place, piece)| self.keep(place, piece));
    }

    fn keep(&self, (round, index): Place, piece: Vec<u8>) {
        self.heard.borrow_mut().entry(round).or_default().insert(index, piece);
    }

    fn has(&self, (round, index): Place) -> bool {
        self.heard.borrow().get(&round).is_some_and(|pieces| pieces.contains_key(&index))
    }

    fn take(&self, (round, index): Place) -> Option<Vec<u8>> {
        self.heard.borrow_mut().get_mut(&round)?.remove(&index)
    }

    fn waiting(&self, round: usize) -> usize {
        self.heard.borrow().get(&round).map_or(0, BTreeMap::len)
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("pieces hold only what postcard can write")
}

/// A loop whose turns depend on nothing but their index.
pub(crate) struct Pieces {
    progress: Progress,
    count: usize,
    given: usize,
    /// With the number of this loop.
    crew: Option<(Rc<Crew>, usize)>,
    /// How far from the back a helper's next piece is.
    from_back: usize,
}

impl Pieces {
    pub fn new(count: usize, progress: &Progress) -> Self {
        // Loops inside a piece are not shared: only some of the workers come to them.
        let (progress, crew) = progress.without_crew();
        let crew = crew.filter(|_| count > 1).map(|crew| {
            let round = crew.loops.replace(crew.loops.get() + 1);
            (crew, round)
        });
        let from_back = crew.as_ref().and_then(|(crew, _)| crew.seat).map_or(count, |(number, _)| number);
        Self { progress, count, given: 0, crew, from_back }
    }

    /// The pieces in order. `work` may be called for any index, and dropped at any pause.
    pub async fn next<T: Serialize + DeserializeOwned>(
        &mut self,
        mut work: impl AsyncFnMut(usize, Progress) -> Result<T>,
    ) -> Result<Option<T>> {
        while self.given < self.count {
            if let Some(piece) = self.take_heard().and_then(|piece| postcard::from_bytes(&piece).ok()) {
                self.given += 1;
                return Ok(Some(piece));
            }
            let (index, progress) = self.choose();
            let mut working = pin!(work(index, progress));
            let unless_heard = poll_fn(|context| match self.has_heard(index) {
                true => Poll::Ready(None),
                false => working.as_mut().poll(context).map(Some),
            });
            let Some(piece) = unless_heard.await.transpose()? else { continue };
            self.tell(index, &|| encode(&piece));
            if index == self.given {
                self.given += 1;
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    fn take_heard(&self) -> Option<Vec<u8>> {
        let (crew, round) = self.crew.as_ref()?;
        crew.take((*round, self.given))
    }

    fn has_heard(&self, index: usize) -> bool {
        self.crew.as_ref().is_some_and(|(crew, round)| crew.has((*round, index)))
    }

    /// A helper's next piece from the back, or else the first that is missing.
    fn choose(&mut self) -> (usize, Progress) {
        let Some((crew, round)) = &self.crew else {
            return (self.given, self.progress.stage(self.given, self.count));
        };
        let progress =
            self.progress.stage((self.given + crew.waiting(*round)).min(self.count - 1), self.count);
        let Some((_, helpers)) = crew.seat else { return (self.given, progress) };
        let own = self.count.checked_sub(self.from_back + 1).filter(|&index| index > self.given);
        self.from_back += helpers;
        (own.unwrap_or(self.given), progress)
    }

    fn tell(&self, index: usize, encode: &dyn Fn() -> Vec<u8>) {
        let Some((crew, round)) = &self.crew else { return };
        let piece = encode();
        if index != self.given {
            crew.keep((*round, index), piece.clone());
        }
        crew.news.borrow_mut().push(((*round, index), piece));
    }
}
