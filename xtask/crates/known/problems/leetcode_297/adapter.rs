use std::cell::RefCell;
use std::rc::Rc;

pub struct Adapter;

impl Adapter {
    /// Each half has a codec of its own, so only the text passes between them.
    pub fn round_trip(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        Codec::new().deserialize(Codec::new().serialize(root))
    }
}
