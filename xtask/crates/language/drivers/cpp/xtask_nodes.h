// The node types that LeetCode declares. A type that the solution declares itself is left out.
#pragma once

#ifndef XTASK_HAS_LISTNODE
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};
#endif

#ifndef XTASK_HAS_TREENODE
struct TreeNode {
    int val;
    TreeNode* left;
    TreeNode* right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
        : val(val), left(left), right(right) {}
};
#endif
