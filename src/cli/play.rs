//! The commands that open the window.

use super::output::{Failure, Outcome};

#[cfg(feature = "window")]
pub(super) fn menu() -> Outcome {
    crate::window::run().map_err(Failure::input)
}

#[cfg(not(feature = "window"))]
pub(super) fn menu() -> Outcome {
    Err(Failure::usage("this build has no window; `gridlark --help` lists what it can do"))
}
