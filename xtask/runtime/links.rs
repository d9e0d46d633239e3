//! Linked lists and trees to and from flat arrays, without recursion. The node types belong to
//! the solution's crate, so they are reached through two traits.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter::successors;
use std::rc::Rc;

use crate::{Decode, Decoder, Encode};

pub trait List: Sized {
    fn node(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

pub type Branch<N> = Option<Rc<RefCell<N>>>;

pub trait Tree: Sized + 'static {
    fn leaf(val: i32) -> Self;
    fn parts(&mut self) -> (i32, [&mut Branch<Self>; 2]);
}

/// Implements [`List`] for a type with LeetCode's fields.
#[macro_export]
macro_rules! list_node {
    ($node:ty) => {
        impl $crate::List for $node {
            fn node(val: i32, next: Option<Box<Self>>) -> Self {
                Self { val, next }
            }
            fn parts(&self) -> (i32, Option<&Self>) {
                (self.val, self.next.as_deref())
            }
        }
    };
}

/// Implements [`Tree`] for a type with LeetCode's fields.
#[macro_export]
macro_rules! tree_node {
    ($node:ty) => {
        impl $crate::Tree for $node {
            fn leaf(val: i32) -> Self {
                Self { val, left: None, right: None }
            }
            fn parts(&mut self) -> (i32, [&mut $crate::Branch<Self>; 2]) {
                (self.val, [&mut self.left, &mut self.right])
            }
        }
    };
}

impl<N: List> Decode for Option<Box<N>> {
    fn decode(input: &mut Decoder) -> Self {
        if input.eat("null") {
            return None;
        }
        let values = input.list(i32::decode).into_iter();
        values.rfold(None, |next, val| Some(Box::new(N::node(val, next))))
    }
}

impl<N: List> Encode for Option<Box<N>> {
    fn encode(&self, out: &mut String) {
        let nodes = successors(self.as_deref(), |node| node.parts().1);
        nodes.map(|node| node.parts().0).collect::<Vec<_>>().encode(out);
    }
}

/// Every node in level order, with `None` for each missing child.
fn level_order<N: Tree>(root: &Branch<N>) -> impl Iterator<Item = Branch<N>> + use<N> {
    let mut queue = VecDeque::from([root.clone()]);
    std::iter::from_fn(move || {
        let branch = queue.pop_front()?;
        if let Some(node) = &branch {
            queue.extend(node.borrow_mut().parts().1.map(|child| child.clone()));
        }
        Some(branch)
    })
}

fn value_of<N: Tree>(branch: &Branch<N>) -> Option<i32> {
    branch.as_ref().map(|node| node.borrow_mut().parts().0)
}

fn grow<N: Tree>(slots: Vec<Option<i32>>) -> Branch<N> {
    let leaf = |val| Rc::new(RefCell::new(N::leaf(val)));
    let mut branches = slots.into_iter().map(|slot| slot.map(leaf));
    let root = branches.next()??;
    let mut parents = VecDeque::from([Rc::clone(&root)]);
    while let Some(parent) = parents.pop_front() {
        for child in parent.borrow_mut().parts().1 {
            *child = branches.next().flatten();
            parents.extend(child.clone());
        }
    }
    Some(root)
}

impl<N: Tree> Decode for Branch<N> {
    fn decode(input: &mut Decoder) -> Self {
        if input.eat("null") {
            return None;
        }
        if input.is_at("[") {
            let root = grow(Vec::decode(input));
            input.first_tree.get_or_insert_with(|| Box::new(root.clone()));
            return root;
        }
        let wanted = Some(i32::decode(input));
        let root = input.first_tree.as_ref()?.downcast_ref::<Self>()?;
        level_order(root).find(|branch| value_of(branch) == wanted)?
    }
}

impl<N: Tree> Encode for Branch<N> {
    fn encode(&self, out: &mut String) {
        let mut slots: Vec<_> = level_order(self).map(|branch| value_of(&branch)).collect();
        while slots.pop_if(|slot| slot.is_none()).is_some() {}
        slots.encode(out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nodes::{ListNode, TreeNode};

    list_node!(ListNode);
    tree_node!(TreeNode);

    fn round_trip<T: Decode + Encode>(text: &str) -> String {
        let mut out = String::new();
        Decoder::new(text.into()).value::<T>().encode(&mut out);
        out
    }

    #[test]
    fn lists_and_trees_print_as_they_were_read() {
        let lists = "[[1,2,3],[],[-4]]";
        assert_eq!(round_trip::<Vec<Option<Box<ListNode>>>>(lists), lists);
        let trees = "[[1,null,2,3],[],[5,4,8,11,null,13,4,7,2,null,null,null,1]]";
        assert_eq!(round_trip::<Vec<Branch<TreeNode>>>(trees), trees);
        let single: Option<Box<ListNode>> = Decoder::new("[7]".into()).value();
        assert_eq!(single, Some(Box::new(ListNode::new(7))));
    }

    #[test]
    fn a_node_given_by_value_is_the_node_in_the_tree() {
        let mut input = Decoder::new("[3,5,1]\n1\n".into());
        let [root, node]: [Rc<RefCell<TreeNode>>; 2] =
            [(); 2].map(|()| input.value::<Branch<_>>().unwrap());
        assert_eq!(*node.borrow(), TreeNode::new(1));
        assert!(Rc::ptr_eq(root.borrow().right.as_ref().unwrap(), &node));
    }
}
