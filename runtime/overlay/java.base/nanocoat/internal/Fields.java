package nanocoat.internal;

import java.lang.reflect.Modifier;

/** Where fields are. */
public final class Fields {
    public static final long ABSENT = -1;

    private Fields() {}

    public static Metadata listOf(Class<?> type) {
        Metadata list = Classes.section(type, Section.FIELDS);
        if (list == null && !type.isArray() && !type.isPrimitive()) throw LeftOutError.ofClass("the list of fields of", type.getName());
        return list;
    }

    /** Takes a cursor at the field's block, and gives an offset, or the address of a static field. */
    public static long locate(Class<?> owner, String name, int modifiers, Metadata block) {
        int place = block.number();
        if (place == 0) throw LeftOutError.member(owner, name);
        return Modifier.isStatic(modifiers) ? Vm.staticAddress(place - 1) : place;
    }

    /** The offset of an instance field that the class declares, with any type if that is null. The merger can run it. */
    public static long offsetOf(Class<?> owner, String name, Class<?> type) {
        return find(owner, name, type, false);
    }

    public static long find(Class<?> owner, String name, Class<?> type, boolean isStatic) {
        Metadata list = listOf(owner);
        for (String next; list != null && (next = list.string()) != null; ) {
            int modifiers = list.number();
            Metadata block = list.block();
            if (!next.equals(name) || Modifier.isStatic(modifiers) != isStatic) continue;
            long place = locate(owner, name, modifiers, block);
            if (type == null || block.type() == type) return place;
        }
        return ABSENT;
    }
}
