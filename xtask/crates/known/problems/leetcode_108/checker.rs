use std::cell::RefCell;
use std::rc::Rc;

use crate::TreeNode;

type Tree = Option<Rc<RefCell<TreeNode>>>;

/// Any balanced search tree of the numbers is right.
pub fn check(nums: Vec<i32>, answer: Tree, _expected: Tree) -> Result<(), String> {
    let mut inorder = Vec::new();
    balanced_height(&answer, &mut inorder)?;
    if inorder != nums {
        return Err("read in order, the tree does not give nums".into());
    }
    Ok(())
}

fn balanced_height(tree: &Tree, inorder: &mut Vec<i32>) -> Result<u32, String> {
    let Some(node) = tree else { return Ok(0) };
    let node = node.borrow();
    let left = balanced_height(&node.left, inorder)?;
    inorder.push(node.val);
    let right = balanced_height(&node.right, inorder)?;
    if left.abs_diff(right) > 1 {
        return Err(format!("the subtrees of node {} have heights {left} and {right}", node.val));
    }
    Ok(1 + left.max(right))
}
