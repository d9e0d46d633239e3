import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Writes values in LeetCode's notation, which is compact JSON. */
final class XtaskWriter {
    /** More nodes than any answer has. Only a cycle gets here. */
    private static final int MAX_NODES = 3_000_000;

    final StringBuilder text = new StringBuilder();

    /** The declared type tells an empty list or tree from any other null. */
    void write(Object value, Type type) throws ReflectiveOperationException {
        if (value instanceof String || value instanceof Character) {
            string(value.toString());
        } else if (value instanceof Double || value instanceof Float) {
            real(((Number) value).doubleValue());
        } else if (value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof Iterable) {
            boolean isGeneric = type instanceof ParameterizedType;
            Type item = isGeneric ? ((ParameterizedType) type).getActualTypeArguments()[0] : null;
            items((Iterable<?>) value, item);
        } else if (value != null && value.getClass().isArray()) {
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(Array.get(value, index));
            }
            items(items, value.getClass().getComponentType());
        } else if (value != null) {
            items(flattened(value), null);
        } else {
            text.append(type != null && type.getTypeName().endsWith("Node") ? "[]" : "null");
        }
    }

    private void items(Iterable<?> items, Type type) throws ReflectiveOperationException {
        String separator = "";
        text.append('[');
        for (Object item : items) {
            text.append(separator);
            write(item, type);
            separator = ",";
        }
        text.append(']');
    }

    /** A linked list's values, or a tree's in level order. */
    private static List<Object> flattened(Object first) throws ReflectiveOperationException {
        Class<?> type = first.getClass();
        Field val = XtaskReader.field(type, "val");
        Field[] links = type.getName().endsWith("ListNode")
                ? new Field[] {XtaskReader.field(type, "next")}
                : new Field[] {XtaskReader.field(type, "left"), XtaskReader.field(type, "right")};
        List<Object> nodes = new ArrayList<>(List.of(first));
        List<Object> values = new ArrayList<>();
        for (int index = 0; index < nodes.size(); index++) {
            if (index > MAX_NODES)
                throw new IllegalStateException("the answer's nodes form a cycle");
            Object node = nodes.get(index);
            values.add(node == null ? null : val.get(node));
            if (node == null) continue;
            for (Field link : links) nodes.add(link.get(node));
        }
        while (values.get(values.size() - 1) == null) values.remove(values.size() - 1);
        return values;
    }

    /** Five decimals, as LeetCode prints, unless that would lose digits. */
    private void real(double number) {
        if (!Double.isFinite(number)) {
            text.append(number);
            return;
        }
        BigDecimal exact = BigDecimal.valueOf(number);
        text.append(exact.setScale(Math.max(5, exact.scale())).toPlainString());
    }

    private void string(String string) {
        text.append('"');
        for (char character : string.toCharArray()) {
            if (character == '"' || character == '\\') text.append('\\');
            if (character < ' ') {
                text.append(String.format("\\u%04x", (int) character));
            } else {
                text.append(character);
            }
        }
        text.append('"');
    }
}
