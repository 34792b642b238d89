//! The task in hand and the sheets that this device holds for it. They are stored, and never part of a link.

use std::sync::Arc;

use leptos::task::spawn_local;

use super::sheet::{Answer, Sheet, merge};
use super::task::Item;
use crate::keep::{recall, remember};
use crate::prelude::*;
use crate::state::{Setting, setting};

#[derive(Clone, Copy)]
pub struct Round {
    pub title: Setting<String>,
    pub items: Memo<Result<Arc<[Item]>, String>>,
    /// `None` until the store has answered.
    pub sheets: RwSignal<Option<Vec<Sheet>>>,
    /// The seed of the sheet that is being filled in or shown.
    pub chosen: RwSignal<Option<u32>>,
    pub is_unsaved: RwSignal<bool>,
    key: Memo<String>,
}

impl Round {
    pub fn new() -> Self {
        let (task, title) = (setting!(collect.task), setting!(collect.task.title));
        let items = Memo::new(move |_| task.get().items().map(Arc::from));
        // The whole task, so that answers can never be taken for those of another.
        let key = Memo::new(move |_| {
            format!("collect {}", serde_json::to_string(&(title.get(), items.get())).unwrap_or_default())
        });
        let (sheets, chosen, is_unsaved) = Default::default();
        let round = Self { title, items, sheets, chosen, is_unsaved, key };
        Effect::new(move || round.load(key.get()));
        round
    }

    pub fn sheet(self) -> Option<Sheet> {
        let seed = self.chosen.get()?;
        self.sheets.read().iter().flatten().find(|sheet| sheet.seed == seed).cloned()
    }

    pub fn begin(self, name: &str) {
        let sheet = Sheet::new(name, (js_sys::Math::random() * f64::from(u32::MAX)) as u32);
        self.chosen.set(Some(sheet.seed));
        self.sheets.update(|sheets| sheets.get_or_insert_default().push(sheet));
        self.save();
    }

    pub fn change_answers(self, change: impl FnOnce(&mut Vec<Answer>)) {
        let Some(mut sheet) = untrack(|| self.sheet()) else { return };
        change(&mut sheet.answers);
        sheet.revision += 1;
        self.sheets.update(|sheets| merge(sheets.get_or_insert_default(), vec![sheet]));
        self.save();
    }

    fn load(self, key: String) {
        self.sheets.set(None);
        spawn_local(async move {
            let sheets = stored(&key).await;
            if self.key.try_get_untracked() == Some(key) {
                self.chosen.set(sheets.last().map(|sheet| sheet.seed));
                self.sheets.set(Some(sheets));
            }
        });
    }

    /// Keeps what another tab has stored meanwhile.
    fn save(self) {
        let (key, mut sheets) = (self.key.get_untracked(), self.sheets.get_untracked().unwrap_or_default());
        spawn_local(async move {
            merge(&mut sheets, stored(&key).await);
            let saved = remember(&key, &serde_json::to_string(&sheets).unwrap_or_default()).await;
            self.is_unsaved.try_set(saved.is_err());
            if self.key.try_get_untracked() == Some(key) {
                self.sheets.update(|own| own.iter_mut().for_each(|own| merge(own, sheets.clone())));
            }
        });
    }
}

async fn stored(key: &str) -> Vec<Sheet> {
    recall(key).await.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}
