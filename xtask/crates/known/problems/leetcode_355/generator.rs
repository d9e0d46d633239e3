// Calls in which no tweet's id is used twice, and nobody follows or unfollows themselves.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (count, users) = (rng.int(1..=size), rng.int(2..=4));
    calls(rng, count, users)
}

pub fn largest(rng: &mut Rng) -> String {
    calls(rng, 30_000, 500)
}

fn calls(rng: &mut Rng, count: usize, users: usize) -> String {
    // The ids are shuffled, since an id says nothing about when its tweet was posted.
    let mut tweets: Vec<usize> = (0..count.min(10_001)).collect();
    rng.shuffle(&mut tweets);
    let (mut methods, mut arguments) = (vec!["Twitter"], vec![vec![]]);
    for _ in 0..count {
        let user = rng.int(1..=users);
        let other = (user + rng.int(0..=users - 2)) % users + 1;
        let (method, values) = match rng.int(0..=8) {
            0..=1 => ("getNewsFeed", vec![user]),
            2..=3 => ("follow", vec![user, other]),
            4 => ("unfollow", vec![user, other]),
            _ => match tweets.pop() {
                Some(tweet) => ("postTweet", vec![user, tweet]),
                None => ("getNewsFeed", vec![user]),
            },
        };
        methods.push(method);
        arguments.push(values);
    }
    format!("{methods:?}\n{arguments:?}")
}
