//! The one in-memory form of a module: today's IR, in arenas with typed ids.
//!
//! The form can hold ill-formed code, since judging it is `verify`'s job. It guarantees only what
//! the grammar does: ids are valid, and each [`Op`] has the operands that its documentation lists.

mod attribute;
mod body;
mod constant;
mod functions;
mod inst;
mod intern;
mod intrinsic;
mod layout;
mod metadata;
mod module;
mod name;
mod statepoint;
mod targets;
mod ty;
mod unit;

pub use attribute::*;
pub use body::*;
pub use constant::*;
pub use functions::*;
pub use inst::*;
pub use intern::*;
pub use intrinsic::*;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use name::*;
pub use statepoint::*;
pub use ty::*;
pub use unit::*;
