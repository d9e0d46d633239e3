// The cases call `Adapter`, which calls the solution. This file is never copied to the judge.
// The solution sees the public items that are declared here.

pub struct Node {
    pub val: i32,
    pub next: Option<Box<Node>>,
}

pub struct Adapter;

impl Adapter {
    // One public function, which takes what a case holds and returns what is expected.
    pub fn call(values: Vec<i32>) -> Vec<i32> {
        let mut head = None;
        for &val in values.iter().rev() {
            head = Some(Box::new(Node { val, next: head }));
        }

        let mut rest = Solution::solve(head);

        let mut answer = Vec::new();
        while let Some(node) = rest {
            if answer.len() == values.len() {
                reject("the answer has more nodes than the input");
            }
            answer.push(node.val);
            rest = node.next;
        }
        answer
    }
}
