//! The page's worker: it owns the datasets and RDMs, and answers each query with a job.
//! `worker/main.js` decides whose turn it is.

mod cache;
mod compare;
mod export;
mod files;
mod fit;
mod heatmap;
mod lessons;
mod map;
mod measures;
mod store;
mod structure;
mod task;

use std::collections::BTreeMap;
use std::rc::Rc;

use likeness::{Job, Step};
use likeness_protocol::{Failure, Reply, encode};
use store::Store;
use task::{Handler, Outbox, Result, Serve, Task, handler};
use wasm_bindgen::prelude::*;

const HANDLERS: [&[Handler]; 9] = [
    files::HANDLERS,
    heatmap::HANDLERS,
    map::HANDLERS,
    fit::HANDLERS,
    measures::HANDLERS,
    compare::HANDLERS,
    structure::HANDLERS,
    export::HANDLERS,
    lessons::HANDLERS,
];

/// A turn this short lets a cancellation or a hover through at once.
const TURN_MS: f64 = 8.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(js_name = Answerer)]
#[derive(Default)]
pub struct Worker {
    store: Rc<Store>,
    jobs: BTreeMap<u32, (Job<'static, ()>, Outbox)>,
}

#[wasm_bindgen(js_class = Answerer)]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&self, id: u32, bytes: Vec<u8>) {
        self.store.library.add_file(id, bytes);
    }

    #[wasm_bindgen(js_name = forgetFile)]
    pub fn forget_file(&self, id: u32) {
        self.store.library.forget_file(id);
    }

    /// `decode` calls formats.wasm, and returns nothing if that could not be loaded.
    #[wasm_bindgen(js_name = setDecoder)]
    pub fn set_decoder(&self, decode: js_sys::Function) {
        self.store.library.set_decoder(decode);
    }

    /// `post` is called with the bytes of each reply.
    pub fn ask(&mut self, id: u32, name: &str, query: Vec<u8>, post: js_sys::Function) {
        let outbox = Outbox(post);
        let job = match HANDLERS.into_iter().flatten().find(|handler| handler.name == name) {
            Some(handler) => (handler.start)(query, self.store.clone(), outbox.clone()),
            None => {
                outbox.post(&encode(&Reply::<()>::Failed(Failure::new(format!("Nothing answers {name}.")))));
                return;
            }
        };
        self.jobs.insert(id, (job, outbox));
    }

    pub fn cancel(&mut self, id: u32) {
        self.jobs.remove(&id);
    }

    /// Gives one query a turn, and says whether it needs another.
    pub fn work(&mut self, id: u32) -> bool {
        let Some((job, outbox)) = self.jobs.get_mut(&id) else { return false };
        let deadline = now() + TURN_MS;
        while let Step::Working(done) = job.step() {
            if now() >= deadline {
                outbox.post(&encode(&Reply::<()>::Progress(done)));
                return true;
            }
        }
        self.cancel(id);
        false
    }
}
