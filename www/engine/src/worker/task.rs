//! How a query is answered.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::{Rc, Weak};

use likeness::{Crew, Job, Progress, Rdm};
use likeness_protocol::{Failure, Query, Recipe, Reply, decode, encode};
use wasm_bindgen::JsValue;

use super::{Store, kit};

pub type Result<T> = std::result::Result<T, Failure>;

pub trait Serve: Query {
    async fn serve(self, task: &Task<Self>, progress: Progress) -> Result<Self::Answer>;
}

pub enum Post {
    Reply,
    /// Calls for helpers.
    Kit,
    News,
}

/// The store, the way back to whoever asked, and the crew that shares the work.
pub struct Desk {
    store: Rc<Store>,
    outbox: js_sys::Function,
    pub crew: Rc<Crew>,
    used: RefCell<Vec<(Recipe, Weak<Rdm>)>>,
}

impl Desk {
    pub fn new(store: Rc<Store>, outbox: js_sys::Function, crew: Crew) -> Rc<Self> {
        Rc::new(Self { store, outbox, crew: crew.into(), used: RefCell::default() })
    }

    pub fn post(&self, what: Post, bytes: &[u8]) {
        let what = match what {
            Post::Reply => "reply",
            Post::Kit => "kit",
            Post::News => "news",
        };
        // Posting fails only when the page is gone.
        let _ = self.outbox.call2(&JsValue::NULL, &what.into(), &js_sys::Uint8Array::from(bytes));
    }

    pub async fn rdm(&self, recipe: &Recipe, progress: Progress) -> Result<Rc<Rdm>> {
        let rdm = self.store.rdm(recipe, progress).await?;
        self.used.borrow_mut().push((recipe.clone(), Rc::downgrade(&rdm)));
        Ok(rdm)
    }

    pub async fn rdms(&self, recipes: &[Recipe], progress: Progress) -> Result<Vec<Rc<Rdm>>> {
        let rdms = self.store.rdms(recipes, progress).await?;
        self.used.borrow_mut().extend(recipes.iter().cloned().zip(rdms.iter().map(Rc::downgrade)));
        Ok(rdms)
    }

    pub fn kit(&self) -> Option<Vec<u8>> {
        kit::pack(&self.used.borrow())
    }
}

impl Deref for Desk {
    type Target = Rc<Store>;

    fn deref(&self) -> &Rc<Store> {
        &self.store
    }
}

/// The desk of one kind of query.
pub struct Task<Q>(Rc<Desk>, PhantomData<Q>);

impl<Q: Query> Task<Q> {
    /// Sends what there is so far.
    pub fn report(&self, partial: &Q::Answer) {
        self.post(Post::Reply, &encode(&Reply::Partial(partial)));
    }
}

impl<Q> Deref for Task<Q> {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.0
    }
}

pub struct Handler {
    pub name: &'static str,
    pub start: fn(Vec<u8>, Rc<Desk>) -> Job<'static, ()>,
}

pub const fn handler<Q: Serve>() -> Handler {
    Handler { name: Q::NAME, start: start::<Q> }
}

fn start<Q: Serve>(query: Vec<u8>, desk: Rc<Desk>) -> Job<'static, ()> {
    Job::new(|progress| async move {
        let (progress, task) = (progress.with_crew(desk.crew.clone()), Task(desk, PhantomData));
        let answer = async { decode::<Q>(&query)?.serve(&task, progress).await }.await;
        let reply = answer.as_ref().map_or_else(|failure| Reply::Failed(failure.clone()), Reply::Done);
        task.post(Post::Reply, &encode(&reply));
    })
}
