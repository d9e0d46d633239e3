// The cases call `Adapter`, which calls the solution. This file is never copied to the judge.
// The solution sees the classes that are declared here.

class Node {
    int val;
    Node next;

    Node(int val, Node next) {
        this.val = val;
        this.next = next;
    }
}

class Adapter {
    // One public method, which takes what a case holds and returns what is expected.
    public List<Integer> call(int[] values) {
        Node head = null;
        for (int index = values.length - 1; index >= 0; index--) {
            head = new Node(values[index], head);
        }

        Node node = new Solution().solve(head);

        List<Integer> answer = new ArrayList<>();
        for (; node != null; node = node.next) {
            if (answer.size() == values.length) reject("the answer has more nodes than the input");
            answer.add(node.val);
        }
        return answer;
    }
}
