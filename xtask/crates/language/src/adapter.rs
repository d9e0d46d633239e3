//! An `adapter.EXT`: the file that gives a problem with types of its own a plain signature.
//!
//! It declares those types, and then a class `Adapter`, which the cases call in place of the
//! solution:
//!
//! ```python
//! class Adapter:
//!     def roundTrip(self, root: TreeNode) -> TreeNode:
//!         return Codec().deserialize(Codec().serialize(root))
//! ```

use xtask_model::failure::Fault;

use crate::{BuildError, Source};

/// The class that an adapter declares for the cases to call.
pub const CLASS: &str = "Adapter";

/// What an adapter's `reject` writes to stderr before its reason. It then exits with 1.
pub const REJECTION: &str = "the adapter rejects the answer: ";

/// The way out for a solution whose types no driver can pass.
pub const NEEDS_ADAPTER: &str = "a problem with types or calls of its own needs an adapter, which \
                                 `cargo xtask new PROBLEM --helper adapter` starts";

/// A compiler's message as an error. It is the adapter's fault if its first error is there.
pub fn compile_error(source: &Source, message: String) -> BuildError {
    let Some(adapter) = source.adapter() else { return BuildError::Compile(message) };
    let first_error =
        message.lines().find(|line| line.contains("error: ") || line.contains("error["));
    if first_error.is_some_and(|line| line.starts_with(&adapter.label())) {
        let advice = "If the solution's names or types differ from the site's starter code, that \
                      may be why.";
        let error = BuildError::Compile(format!("{message}\n{advice}"));
        return Fault::in_helper(adapter.label(), error).into();
    }
    BuildError::Compile(message)
}
