//! A query in hand.

use std::rc::Rc;

use likeness::{Job, Step};
use likeness_protocol::{Reply, encode};
use wasm_bindgen::prelude::*;

use super::task::{Desk, Post};

/// A turn this short lets a cancellation or a hover through at once.
const TURN_MS: f64 = 8.0;
/// Work that ends within this many turns is done before a helper could start.
const PATIENCE: u32 = 4;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Clone, Copy)]
pub enum Company {
    /// Calls for helpers after this many more turns of work that can be shared.
    Later(u32),
    Shared,
    Alone,
}

impl Company {
    pub const IF_LONG: Self = Self::Later(PATIENCE);
}

pub struct Running {
    pub job: Job<'static, ()>,
    pub desk: Rc<Desk>,
    pub company: Company,
}

impl Running {
    /// Whether it needs another.
    pub fn take_turn(&mut self) -> bool {
        let deadline = now() + TURN_MS;
        let done = loop {
            match self.job.step() {
                Step::Working(_) if now() < deadline => {}
                Step::Working(done) => break Some(done),
                Step::Done(()) => break None,
            }
        };
        done.inspect(|&done| self.desk.post(Post::Reply, &encode(&Reply::<()>::Progress(done))));
        self.share(done.is_none());
        done.is_some()
    }

    fn share(&mut self, is_done: bool) {
        let desk = &self.desk;
        match self.company {
            Company::Later(_) if is_done || !desk.crew.has_pieces() => {}
            Company::Later(0) => {
                let kit = desk.kit().inspect(|kit| desk.post(Post::Kit, kit));
                self.company = if kit.is_some() { Company::Shared } else { Company::Alone };
            }
            Company::Later(turns) => self.company = Company::Later(turns - 1),
            Company::Shared => desk.crew.take_news().iter().for_each(|news| desk.post(Post::News, news)),
            Company::Alone => drop(desk.crew.take_news()),
        }
    }
}
