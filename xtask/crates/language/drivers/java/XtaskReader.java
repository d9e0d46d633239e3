import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Reads a request's values as a method's types. xtask has checked that they fit. */
final class XtaskReader {
    private final String text;
    private int at;
    private List<Object> firstTree;

    XtaskReader(String text) {
        this.text = text;
    }

    /** A field of a node, which belongs to the solution's classes and not to the driver's. */
    static Field field(Class<?> node, String name) throws ReflectiveOperationException {
        Field field = node.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    Object[] arguments(Type[] types) throws ReflectiveOperationException {
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = read(types[index]);
        }
        return arguments;
    }

    int integer() {
        return Integer.parseInt(word());
    }

    private Object read(Type type) throws ReflectiveOperationException {
        if (eat("null")) return null;
        if (type instanceof ParameterizedType) {
            return items(((ParameterizedType) type).getActualTypeArguments()[0]);
        }
        if (type instanceof GenericArrayType) {
            return array(((GenericArrayType) type).getGenericComponentType(), List.class);
        }
        Class<?> plain = (Class<?>) type;
        if (plain == int.class || plain == Integer.class) return integer();
        if (plain == long.class || plain == Long.class) return Long.valueOf(word());
        if (plain == short.class || plain == Short.class) return Short.valueOf(word());
        if (plain == double.class || plain == Double.class) return Double.valueOf(word());
        if (plain == float.class || plain == Float.class) return Float.valueOf(word());
        if (plain == boolean.class || plain == Boolean.class) return Boolean.valueOf(word());
        if (plain == char.class || plain == Character.class) return string().charAt(0);
        if (plain == String.class) return string();
        if (plain.isArray()) return array(plain.getComponentType(), plain.getComponentType());
        return plain.getName().endsWith("ListNode") ? list(plain) : tree(plain);
    }

    private List<Object> items(Type type) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        for (eat("["); !eat("]");) items.add(read(type));
        return items;
    }

    private Object array(Type type, Class<?> component) throws ReflectiveOperationException {
        List<Object> items = items(type);
        Object array = Array.newInstance(component, items.size());
        for (int index = 0; index < items.size(); index++)
            Array.set(array, index, items.get(index));
        return array;
    }

    private static Constructor<?> constructor(Class<?> node) throws ReflectiveOperationException {
        Constructor<?> constructor = node.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor;
    }

    private Object list(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = constructor(type);
        Field next = field(type, "next");
        List<Object> values = items(int.class);
        Object head = null;
        for (int index = values.size() - 1; index >= 0; index--) {
            Object node = constructor.newInstance(values.get(index));
            next.set(node, head);
            head = node;
        }
        return head;
    }

    private Object tree(Class<?> type) throws ReflectiveOperationException {
        // A bare number is the node with that value in the first tree.
        if (!eat("[")) {
            int wanted = integer();
            Field val = field(type, "val");
            for (Object node : firstTree) {
                if (val.getInt(node) == wanted) return node;
            }
            return null;
        }
        Constructor<?> constructor = constructor(type);
        Field[] children = {field(type, "right"), field(type, "left")};
        List<Object> nodes = new ArrayList<>();
        for (int slot = 0; !eat("]"); slot++) {
            if (eat("null")) continue;
            Object node = constructor.newInstance(integer());
            nodes.add(node);
            if (slot > 0) children[slot % 2].set(nodes.get((slot - 1) / 2), node);
        }
        if (firstTree == null) firstTree = nodes;
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private boolean eat(String word) {
        while (at < text.length() && ", \n".indexOf(text.charAt(at)) >= 0) at++;
        boolean isThere = text.startsWith(word, at);
        if (isThere) at += word.length();
        return isThere;
    }

    private String word() {
        eat("");
        int start = at;
        while (",]\n".indexOf(text.charAt(at)) < 0) at++;
        return text.substring(start, at);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (eat("\""); text.charAt(at) != '"'; at++) {
            if (text.charAt(at) != '\\') {
                string.append(text.charAt(at));
            } else if (text.charAt(++at) == 'u') {
                string.append((char) Integer.parseInt(text.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                int letter = "bfnrt".indexOf(text.charAt(at));
                string.append(letter < 0 ? text.charAt(at) : "\b\f\n\r\t".charAt(letter));
            }
        }
        at++;
        return string.toString();
    }
}
