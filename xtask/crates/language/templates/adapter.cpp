// The cases call `Adapter`, which calls the solution. This file is never copied to the judge.
// What is above `Adapter` is compiled before the solution, and the rest after it.

struct Node {
    int val;
    Node* next;
    Node(int val = 0, Node* next = nullptr) : val(val), next(next) {}
};

class Adapter {
   public:
    // One public method, which takes what a case holds and returns what is expected.
    vector<int> call(vector<int> values) {
        Node* head = nullptr;
        for (int value : vector<int>(values.rbegin(), values.rend())) head = new Node(value, head);

        Node* node = Solution().solve(head);

        vector<int> answer;
        for (; node != nullptr; node = node->next) {
            if (answer.size() == values.size()) reject("the answer has more nodes than the input");
            answer.push_back(node->val);
        }
        return answer;
    }
};
