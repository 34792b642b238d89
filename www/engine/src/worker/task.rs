//! How a query is answered.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use likeness::{Job, Progress};
use likeness_protocol::{Failure, Query, Reply, decode, encode};
use wasm_bindgen::JsValue;

use super::Store;

pub type Result<T> = std::result::Result<T, Failure>;

pub trait Serve: Query {
    async fn serve(self, task: &Task<Self>, progress: Progress) -> Result<Self::Answer>;
}

/// The store, and the way back to whoever asked.
pub struct Task<Q> {
    store: Rc<Store>,
    outbox: Outbox,
    query: PhantomData<Q>,
}

impl<Q: Query> Task<Q> {
    /// Sends what there is so far.
    pub fn report(&self, partial: &Q::Answer) {
        self.outbox.post(&encode(&Reply::Partial(partial)));
    }
}

impl<Q> Deref for Task<Q> {
    type Target = Rc<Store>;

    fn deref(&self) -> &Rc<Store> {
        &self.store
    }
}

#[derive(Clone)]
pub struct Outbox(pub js_sys::Function);

impl Outbox {
    pub fn post(&self, reply: &[u8]) {
        // Posting fails only when the page is gone.
        let _ = self.0.call1(&JsValue::NULL, &js_sys::Uint8Array::from(reply));
    }
}

pub struct Handler {
    pub name: &'static str,
    pub start: fn(Vec<u8>, Rc<Store>, Outbox) -> Job<'static, ()>,
}

pub const fn handler<Q: Serve>() -> Handler {
    Handler { name: Q::NAME, start: start::<Q> }
}

fn start<Q: Serve>(query: Vec<u8>, store: Rc<Store>, outbox: Outbox) -> Job<'static, ()> {
    Job::new(|progress| async move {
        let task = Task { store, outbox, query: PhantomData };
        let answer = async { decode::<Q>(&query)?.serve(&task, progress).await }.await;
        task.outbox.post(&encode(
            &answer.as_ref().map_or_else(|failure| Reply::Failed(failure.clone()), Reply::Done),
        ));
    })
}
