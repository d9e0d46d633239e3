pub fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.int(1..=size as i32);
    let is_path = rng.chance(0.2);
    input(rng, count, is_path)
}

pub fn largest(rng: &mut Rng) -> String {
    let is_path = rng.chance(0.6);
    input(rng, 3000, is_path)
}

/// The preorder and the inorder of a random tree.
fn traversals(rng: &mut Rng, count: i32, is_path: bool) -> (Vec<i32>, Vec<i32>) {
    let lowest = *rng.pick(&[0, -count / 2, -3000, 3001 - count]);
    let mut inorder: Vec<i32> = (lowest..lowest + count).collect();
    rng.shuffle(&mut inorder);
    let leans_left = *rng.pick(&[0.5, 0.0, 1.0]);
    let mut preorder = Vec::new();
    let mut subtrees = vec![&inorder[..]];
    while let Some(subtree) = subtrees.pop() {
        let Some(last) = subtree.len().checked_sub(1) else { continue };
        let root = match is_path {
            true if rng.chance(leans_left) => last,
            true => 0,
            false => rng.int(0..=last),
        };
        preorder.push(subtree[root]);
        subtrees.extend([&subtree[root + 1..], &subtree[..root]]);
    }
    (preorder, inorder)
}
