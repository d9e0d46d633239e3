use std::cell::RefCell;
use std::rc::Rc;

use crate::TreeNode;

type Tree = Option<Rc<RefCell<TreeNode>>>;

/// Any search tree of the other values is right.
pub fn check(root: Tree, key: i32, answer: Tree, _expected: Tree) -> Result<(), String> {
    let (mut wanted, found) = (in_order(&root), in_order(&answer));
    wanted.retain(|&value| value != key);
    if found.contains(&key) {
        return Err(format!("the tree still has {key}"));
    }
    if !found.is_sorted() {
        return Err("the tree is no search tree".into());
    }
    if found != wanted {
        return Err("the tree does not have each of the other values once".into());
    }
    Ok(())
}

/// Does not recurse, since a tree may be one long path.
fn in_order(tree: &Tree) -> Vec<i32> {
    let (mut values, mut waiting, mut next) = (Vec::new(), Vec::new(), tree.clone());
    loop {
        while let Some(node) = next {
            next = node.borrow().left.clone();
            waiting.push(node);
        }
        let Some(node) = waiting.pop() else { return values };
        values.push(node.borrow().val);
        next = node.borrow().right.clone();
    }
}
