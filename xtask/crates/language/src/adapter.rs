//! An `adapter.EXT`: the file that gives a problem with types of its own a plain signature.
//!
//! The file declares those types, and then a class `Adapter`, which the cases call in place of the
//! solution:
//!
//! ```python
//! class Adapter:
//!     def roundTrip(self, root: TreeNode) -> TreeNode:
//!         return Codec().deserialize(Codec().serialize(root))
//! ```

/// The class that an adapter declares for the cases to call.
pub const CLASS: &str = "Adapter";

/// What an adapter's `reject` writes to stderr before its reason. The program then exits with 1.
pub const REJECTION: &str = "the adapter rejects the answer: ";

/// The advice for a solution whose types no driver can pass.
pub const NEEDS_ADAPTER: &str = "a problem with types or calls of its own needs an adapter, which \
                                 `cargo xtask new PROBLEM --helper adapter` starts";
