// The preorder and the inorder of one tree with distinct values.

use crate::Rng;

fn input(rng: &mut Rng, count: i32, is_path: bool) -> String {
    let (preorder, inorder) = traversals(rng, count, is_path);
    format!("{preorder:?}\n{inorder:?}")
}

include!("../common/traversals.rs");
