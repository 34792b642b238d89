use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use likeness_protocol::{Failure, Query, Reply, decode, encode};
use wasm_bindgen::closure::Closure;

use crate::host::Connection;
use crate::prelude::*;

type Listeners = Rc<RefCell<BTreeMap<u32, Rc<dyn Fn(&[u8])>>>>;

struct Line {
    connection: Connection,
    listeners: Listeners,
    last_id: Cell<u32>,
    _on_reply: Closure<dyn Fn(u32, Vec<u8>)>,
    _on_loss: Closure<dyn Fn(u32, String)>,
}

impl Drop for Line {
    fn drop(&mut self) {
        self.connection.close();
    }
}

/// One worker, which ends with the reactive owner that started it.
#[derive(Clone, Copy)]
pub struct Worker(StoredValue<Rc<Line>, LocalStorage>);

/// A query in hand. Dropping it cancels the work, and no reply comes after that.
pub struct Ticket {
    line: Rc<Line>,
    id: u32,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.line.listeners.borrow_mut().remove(&self.id);
        self.line.connection.cancel(self.id);
    }
}

impl Worker {
    pub fn start() -> Self {
        let listeners = Listeners::default();
        let deliver = {
            let listeners = listeners.clone();
            move |id: u32, reply: Vec<u8>| {
                // Cloned out first: a listener may ask or cancel.
                let listener = listeners.borrow().get(&id).cloned();
                listener.inspect(|listener| listener(&reply));
            }
        };
        let on_reply = Closure::new(deliver.clone());
        let on_loss = Closure::new(move |id, cause: String| {
            let message =
                format!("The work broke off, perhaps for want of memory. What was loaded is kept. ({cause})");
            deliver(id, encode(&Reply::<()>::Failed(Failure::new(message))));
        });
        let connection = Connection::new(&on_reply, &on_loss);
        let line =
            Line { connection, listeners, last_id: Cell::new(0), _on_reply: on_reply, _on_loss: on_loss };
        Self(StoredValue::new_local(Rc::new(line)))
    }

    pub fn with_connection(self, act: impl FnOnce(&Connection)) {
        self.0.try_with_value(|line| act(&line.connection));
    }

    pub fn ask<Q: Query>(self, query: &Q, on_reply: impl Fn(Reply<Q::Answer>) + 'static) -> Ticket {
        let line = self.0.get_value();
        let id = line.last_id.get() + 1;
        line.last_id.set(id);
        let listener = move |reply: &[u8]| on_reply(decode(reply).unwrap_or_else(Reply::Failed));
        line.listeners.borrow_mut().insert(id, Rc::new(listener));
        line.connection.ask(id, Q::NAME, encode(query).into(), Q::PRIORITY as u8);
        Ticket { line, id }
    }
}
