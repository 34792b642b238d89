use std::rc::Rc;

use crate::prelude::*;

/// A frame that comes later than this, as after a hidden tab, counts as this long.
const LONGEST_FRAME: f64 = 0.1;

/// Whether the user has asked for reduced motion. An animation then goes straight to its end.
pub fn prefers_stillness() -> bool {
    window()
        .match_media("(prefers-reduced-motion: reduce)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches())
}

/// Calls `advance` before each frame with the seconds since the last, for as long as `running` holds.
pub fn each_frame(running: impl Fn() -> bool + Send + Sync + 'static, advance: impl Fn(f64) + 'static) {
    let (running, advance) = (Memo::new(move |_| running()), Rc::new(advance));
    Effect::new(move || {
        if running.get() {
            // The value is disposed of when the effect runs again or ends, and the frames end with it.
            ask_for_frame(StoredValue::new_local(advance.clone()), now());
        }
    });
}

fn ask_for_frame(frames: StoredValue<Rc<dyn Fn(f64)>, LocalStorage>, before: f64) {
    request_animation_frame(move || {
        let Some(advance) = frames.try_get_value() else { return };
        let time = now();
        advance((time - before).min(LONGEST_FRAME));
        ask_for_frame(frames, time);
    });
}

fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now() / 1e3)
}
