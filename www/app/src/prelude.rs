//! Leptos's prelude, with a [`Memo`] that no effect can miss.
//!
//! In Leptos 0.8 an effect that reads a memo B, and then a memo A that B is made from, misses a change of A that
//! leaves B equal: checking B refreshes A, and A takes it that the effect has been told. The page would show a
//! stale figure. So effects follow a memo through an echo of it, which no other memo reads or can refresh.

use std::cell::Cell;
use std::panic::Location;

use leptos::prelude::Memo as Plain;
pub use leptos::prelude::*;

thread_local! {
    static IS_IN_MEMO: Cell<bool> = const { Cell::new(false) };
}

pub struct Memo<T: Send + Sync + 'static> {
    value: Plain<T>,
    echo: Plain<()>,
}

impl<T: PartialEq + Send + Sync> Memo<T> {
    pub fn new(compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static) -> Self {
        Self::boxed(Box::new(compute))
    }

    // Boxed, so that the reactive machinery is compiled once for each type and not once for each memo.
    #[expect(clippy::disallowed_methods, reason = "this is the replacement")]
    fn boxed(compute: Box<Compute<T>>) -> Self {
        let value = Plain::new(move |before| {
            let outer = IS_IN_MEMO.replace(true);
            let value = compute(before);
            IS_IN_MEMO.set(outer);
            value
        });
        Self { value, echo: echo(Box::new(move || _ = value.try_read())) }
    }
}

type Compute<T> = dyn Fn(Option<&T>) -> T + Send + Sync;

fn echo(listen: Box<dyn Fn() + Send + Sync>) -> Plain<()> {
    Plain::new_with_compare(move |_| listen(), |_, _| true)
}

impl<T: Send + Sync> Track for Memo<T> {
    fn track(&self) {
        if IS_IN_MEMO.get() {
            self.value.try_read();
        } else if leptos::reactive::graph::Observer::get().is_some() {
            self.echo.try_get();
        }
    }
}

impl<T: Send + Sync> ReadUntracked for Memo<T> {
    type Value = <Plain<T> as ReadUntracked>::Value;

    fn try_read_untracked(&self) -> Option<Self::Value> {
        self.value.try_read_untracked()
    }
}

impl<T: Send + Sync> DefinedAt for Memo<T> {
    fn defined_at(&self) -> Option<&'static Location<'static>> {
        self.value.defined_at()
    }
}

impl<T: Send + Sync> Clone for Memo<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Memo<T> {}

impl<T: Clone + Send + Sync> From<Memo<T>> for Signal<T> {
    fn from(memo: Memo<T>) -> Self {
        Self::derive(move || memo.get())
    }
}
