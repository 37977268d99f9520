package java.lang.invoke;

/** A handle of variable arity. It collects trailing arguments when it is adapted to a caller's type. */
final class VarargsHandle extends BoxedHandle {
    private final MethodHandle fixed;

    VarargsHandle(MethodHandle fixed) {
        super(fixed.type(), ((BoxedHandle) fixed).body);
        this.fixed = fixed;
    }

    @Override
    MethodHandle asTypeUncached(MethodType wanted) {
        Class<?> array = type().lastParameterType();
        int collected = wanted.parameterCount() - type().parameterCount() + 1;
        if (collected < 0) throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        boolean passesArray = collected == 1 && array.isAssignableFrom(wanted.lastParameterType());
        return asTypeCache = (passesArray ? fixed : fixed.asCollector(array, collected)).asType(wanted);
    }

    /** There may be more arguments than a method type can describe. */
    @Override
    public Object invokeWithArguments(Object... arguments) throws Throwable {
        int leading = type().parameterCount() - 1;
        if (arguments == null || arguments.length < leading) return super.invokeWithArguments(arguments);
        Object[] trailing = slice(arguments, leading, arguments.length - leading);
        Class<?> element = type().lastParameterType().getComponentType();
        for (int i = 0; i < trailing.length; i++) trailing[i] = Conversions.implicit(trailing[i], element);
        Object array = ArrayHandles.of(element, trailing);
        return fixed.invokeWithArguments(splice(arguments, leading, trailing.length, array));
    }

    @Override
    public boolean isVarargsCollector() {
        return true;
    }

    @Override
    public MethodHandle asFixedArity() {
        return fixed;
    }

    @Override
    public MethodHandle withVarargs(boolean collects) {
        return collects ? this : fixed;
    }

    @Override
    boolean isCrackable() {
        return fixed.isCrackable();
    }

    @Override
    boolean isInvokeSpecial() {
        return fixed.isInvokeSpecial();
    }

    @Override
    MemberName internalMemberName() {
        return fixed.internalMemberName();
    }
}
