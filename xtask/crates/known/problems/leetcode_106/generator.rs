// The inorder and the postorder of one tree with distinct values.

use crate::Rng;

fn input(rng: &mut Rng, count: i32, is_path: bool) -> String {
    // Read backwards, a tree's preorder and inorder are its mirror image's postorder and inorder.
    let (mut postorder, mut inorder) = traversals(rng, count, is_path);
    postorder.reverse();
    inorder.reverse();
    format!("{inorder:?}\n{postorder:?}")
}

include!("../common/traversals.rs");
