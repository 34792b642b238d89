//! The page's worker: it owns the datasets and RDMs, and answers each query with a job.
//! `worker/main.js` decides whose turn it is.

mod cache;
mod compare;
mod export;
mod files;
mod fit;
mod handlers;
mod heatmap;
mod kit;
mod lessons;
mod map;
mod measures;
mod running;
mod store;
mod structure;
mod task;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use files::Opening;
use handlers::Handlers;
use js_sys::{Function, Promise};
use likeness::Crew;
use likeness_protocol::{Failure, Reply, encode};
use running::{Company, Running};
use store::Store;
use task::{Desk, Handler, Post, Result, Serve, Task, handler};
use wasm_bindgen::prelude::*;

const NOT_LOADED: &str = "A part of Likeness could not be loaded. Check the connection and try again, \
    or reload the page if Likeness has been updated.";

#[wasm_bindgen(js_name = Answerer)]
pub struct Worker {
    store: Rc<Store>,
    handlers: Rc<Cell<Handlers>>,
    /// They stand in for the readers until those are loaded.
    openings: Vec<Opening>,
    running: BTreeMap<u32, Running>,
}

#[wasm_bindgen(js_class = Answerer)]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn start(openings: &[u8]) -> Self {
        Self {
            store: Rc::default(),
            handlers: Rc::new(Cell::new(handlers::FIRST)),
            openings: Opening::all(openings),
            running: BTreeMap::new(),
        }
    }

    pub fn answers(&self, name: &str, query: &[u8]) -> bool {
        self.handler(name).is_some() || self.opening(name, query).is_some()
    }

    /// If that fails, so do the queries that needed it.
    #[wasm_bindgen(js_name = loadRest)]
    pub fn load_rest(&self) -> Promise {
        let known = self.handlers.clone();
        wasm_bindgen_futures::future_to_promise(async move {
            known.set(handlers::all().await.unwrap_or(handlers::FIRST));
            Ok(JsValue::UNDEFINED)
        })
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
    pub fn set_decoder(&self, decode: Function) {
        self.store.library.set_decoder(decode);
    }

    /// `post` is called with the kind and the bytes of each message.
    pub fn ask(&mut self, id: u32, name: &str, query: Vec<u8>, post: Function, may_share: bool) {
        let company = if may_share { Company::IF_LONG } else { Company::Alone };
        self.begin(id, name, query, Desk::new(self.store.clone(), post, Crew::default()), company);
    }

    /// Joins in another worker's query, as helper `number` of `helpers`.
    #[expect(clippy::too_many_arguments, reason = "JavaScript passes no structs")]
    pub fn help(
        &mut self,
        id: u32,
        name: &str,
        query: Vec<u8>,
        post: Function,
        kit: &[u8],
        number: usize,
        helpers: usize,
    ) {
        let desk = Desk::new(kit::unpack(kit).unwrap_or_default(), post, Crew::helper(number, helpers));
        self.begin(id, name, query, desk, Company::Shared);
    }

    pub fn hear(&self, id: u32, news: &[u8]) {
        self.running.get(&id).inspect(|running| running.desk.crew.hear(news));
    }

    pub fn cancel(&mut self, id: u32) {
        self.running.remove(&id);
    }

    /// Gives one query a turn, and says whether it needs another.
    pub fn work(&mut self, id: u32) -> bool {
        let goes_on = self.running.get_mut(&id).is_some_and(Running::take_turn);
        if !goes_on {
            self.cancel(id);
        }
        goes_on
    }

    fn handler(&self, name: &str) -> Option<&'static Handler> {
        self.handlers.get().iter().copied().flatten().find(|handler| handler.name == name)
    }

    fn opening(&self, name: &str, query: &[u8]) -> Option<&Opening> {
        self.openings.iter().find(|opening| opening.answers(name, query))
    }

    fn begin(&mut self, id: u32, name: &str, query: Vec<u8>, desk: Rc<Desk>, company: Company) {
        if let Some(handler) = self.handler(name) {
            self.running.insert(id, Running { job: (handler.start)(query, desk.clone()), desk, company });
        } else if let Some(opening) = self.opening(name, &query) {
            desk.post(Post::Reply, opening.open(&self.store.library));
        } else {
            desk.post(Post::Reply, &encode(&Reply::<()>::Failed(Failure::new(NOT_LOADED))));
        }
    }
}
