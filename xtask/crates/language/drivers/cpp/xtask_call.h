// Reads a function's arguments and writes its answer, by type. The parts that need no template are
// in call.cpp, which is compiled once.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace xtask {

// A request's text, and the reply's. xtask has checked the request against the signature.
class Text {
   public:
    explicit Text(std::string request);
    void put(char mark);
    std::string finish();

   protected:
    bool eat(const char* word);
    bool starts_list();
    long long integer();
    double real();
    std::string string();
    void write_signed(long long number);
    void write_unsigned(unsigned long long number);
    void write_real(double number);
    void write_word(const char* word);
    void write_string(const char* text, std::size_t length);
    void start_clock();
    void stop_clock();

   private:
    std::string request_;
    const char* at_;
    long long cpu_at_start_;
    std::string reply_;
    long long nanoseconds_ = 0;
};

class Call : public Text {
    template <class T, class = void>
    struct IsList : std::false_type {};
    template <class T>
    struct IsList<T*, std::void_t<decltype(T::next)>> : std::true_type {};

    template <class T>
    struct IsOptional : std::false_type {};
    template <class T>
    struct IsOptional<std::optional<T>> : std::true_type {};

    // More nodes than any answer has. Only a cycle gets here.
    static constexpr std::size_t kMaxNodes = 5'000'000;

   public:
    using Text::Text;

    template <class T>
    T read() {
        if constexpr (std::is_same_v<T, bool>) {
            return eat("true") || !eat("false");
        } else if constexpr (std::is_same_v<T, char>) {
            return string()[0];
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(integer());
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(real());
        } else if constexpr (std::is_same_v<T, std::string>) {
            return string();
        } else if constexpr (IsOptional<T>::value) {
            return eat("null") ? T() : T(read<typename T::value_type>());
        } else if constexpr (IsList<T>::value) {
            return read_list<std::remove_pointer_t<T>>();
        } else if constexpr (std::is_pointer_v<T>) {
            return read_tree<std::remove_pointer_t<T>>();
        } else {
            T items;
            for (eat("["); !eat("]");) items.push_back(read<typename T::value_type>());
            // With no spare room, the sanitizer sees a read just past the end.
            return T(items);
        }
    }

    template <class T>
    void write(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            write_word(value ? "true" : "false");
        } else if constexpr (std::is_same_v<T, char>) {
            write_string(&value, 1);
        } else if constexpr (std::is_floating_point_v<T>) {
            write_real(value);
        } else if constexpr (std::is_unsigned_v<T>) {
            write_unsigned(value);
        } else if constexpr (std::is_integral_v<T>) {
            write_signed(value);
        } else if constexpr (std::is_convertible_v<T, std::string_view> && !std::is_pointer_v<T>) {
            write_string(value.data(), value.size());
        } else if constexpr (IsOptional<T>::value) {
            value ? write(*value) : write_word("null");
        } else if constexpr (IsList<T>::value) {
            write_list(value);
        } else if constexpr (std::is_pointer_v<T>) {
            write_tree(value);
        } else {
            put('[');
            for (std::size_t index = 0; index < value.size(); index++) {
                if (index > 0) put(',');
                write<typename T::value_type>(value[index]);
            }
            put(']');
        }
    }

    // Calls the solution with the clock running, and writes what it returns.
    template <class Solve>
    void answer(Solve solve) {
        start_clock();
        if constexpr (std::is_void_v<decltype(solve())>) {
            solve();
            stop_clock();
            write_word("null");
        } else {
            const auto result = solve();
            stop_clock();
            write(result);
        }
    }

   private:
    template <class Node>
    Node* read_list() {
        Node* head = nullptr;
        if (eat("null")) return head;
        eat("[");
        for (Node** end = &head; !eat("]"); end = &(*end)->next) *end = new Node(read<int>());
        return head;
    }

    template <class Node>
    Node* read_tree() {
        if (eat("null")) return nullptr;
        // A bare number is the node with that value in the first tree.
        if (!starts_list()) {
            const int wanted = read<int>();
            for (void* node : first_tree_) {
                if (static_cast<Node*>(node)->val == wanted) return static_cast<Node*>(node);
            }
            return nullptr;
        }
        std::vector<Node*> nodes;
        eat("[");
        for (std::size_t slot = 0; !eat("]"); slot++) {
            if (eat("null")) continue;
            nodes.push_back(new Node(read<int>()));
            if (slot == 0) continue;
            Node* parent = nodes[(slot - 1) / 2];
            (slot % 2 == 1 ? parent->left : parent->right) = nodes.back();
        }
        if (first_tree_.empty()) first_tree_.assign(nodes.begin(), nodes.end());
        return nodes.empty() ? nullptr : nodes[0];
    }

    template <class Node>
    void write_list(const Node* node) {
        put('[');
        for (std::size_t count = 0; node != nullptr; node = node->next) {
            if (count++ > 0) put(',');
            if (count > kMaxNodes) throw std::length_error("the list has a cycle");
            write_signed(node->val);
        }
        put(']');
    }

    template <class Node>
    void write_tree(Node* root) {
        std::vector<Node*> slots(1, root);
        for (std::size_t index = 0; index < slots.size(); index++) {
            if (index > 2 * kMaxNodes) throw std::length_error("the tree has a cycle");
            if (const Node* node = slots[index]) {
                slots.push_back(node->left);
                slots.push_back(node->right);
            }
        }
        while (!slots.empty() && slots.back() == nullptr) slots.pop_back();
        put('[');
        for (std::size_t index = 0; index < slots.size(); index++) {
            if (index > 0) put(',');
            slots[index] ? write_signed(slots[index]->val) : write_word("null");
        }
        put(']');
    }

    std::vector<void*> first_tree_;
};

// Answers stdin into the file at `reply_path`, or when served, one request after another.
[[noreturn]] void run(const char* reply_path, void (*solve)(Call&));

// How an adapter gives WA.
[[noreturn]] void reject(const std::string& why);

}  // namespace xtask
