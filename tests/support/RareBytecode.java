import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;

/** Usage: RareBytecode GOOD BAD. Writes a class of instructions that javac avoids, and a folder for each unsafe one. */
public final class RareBytecode implements Opcodes {
    private RareBytecode() {}

    private static void write(Path folder, String name, int version, Consumer<MethodVisitor> body) throws IOException {
        ClassWriter type = new ClassWriter(0);
        type.visit(version, ACC_PUBLIC, name, null, "java/lang/Object", null);
        MethodVisitor main = type.visitMethod(ACC_PUBLIC | ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        body.accept(main);
        main.visitMaxs(12, 400);
        Files.write(Files.createDirectories(folder).resolve(name + ".class"), type.toByteArray());
    }

    private static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    /** Prints and pops a value for each descriptor. */
    private static void print(MethodVisitor code, String... descriptors) {
        for (String descriptor : descriptors) {
            code.visitMethodInsn(
                    INVOKESTATIC, "java/lang/String", "valueOf", "(" + descriptor + ")Ljava/lang/String;", false);
            code.visitFieldInsn(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
            code.visitInsn(SWAP);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(Ljava/lang/String;)V", false);
        }
    }

    private static void shuffles(MethodVisitor code) {
        emit(code, NOP, ICONST_1, ICONST_2, ICONST_3, DUP_X2);
        print(code, "I", "I", "I", "I");
        emit(code, ICONST_1, ICONST_2, ICONST_3, ICONST_4, DUP2_X2);
        print(code, "I", "I", "I", "I", "I", "I");
        emit(code, ICONST_5, LCONST_1, DUP2_X1, DCONST_1, DUP2_X2, POP2);
        print(code, "J", "D", "I", "J");
        emit(code, FCONST_0, FCONST_0, FDIV, DUP, FCONST_1, FCMPL, SWAP, FCONST_1, FCMPG);
        print(code, "I", "I");
        emit(code, ICONST_1);
        code.visitIntInsn(NEWARRAY, T_BOOLEAN);
        emit(code, DUP, ICONST_0, ICONST_2, BASTORE, ICONST_0, BALOAD);
        print(code, "I");
    }

    /** Values stay on the stack, and change places, around a loop whose counter needs wide instructions. */
    private static void swappingLoop(MethodVisitor code) {
        Label again = new Label();
        emit(code, ICONST_1, ICONST_2, ICONST_0);
        code.visitVarInsn(ISTORE, 300);
        code.visitLabel(again);
        emit(code, SWAP);
        code.visitVarInsn(ILOAD, 300);
        code.visitIincInsn(300, 1000);
        code.visitIntInsn(SIPUSH, 2000);
        code.visitJumpInsn(IF_ICMPLT, again);
        print(code, "I", "I");
    }

    /** A finally block that is reached normally and by an exception, and that has a subroutine of its own. */
    private static void subroutines(MethodVisitor code) {
        Label start = new Label(), end = new Label(), outer = new Label(), inner = new Label(), done = new Label();
        code.visitTryCatchBlock(start, end, end, null);
        code.visitJumpInsn(JSR, outer);
        code.visitLabel(start);
        emit(code, ACONST_NULL, ATHROW);
        code.visitLabel(end);
        emit(code, POP);
        code.visitJumpInsn(JSR, outer);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(outer);
        code.visitVarInsn(ASTORE, 1);
        code.visitJumpInsn(JSR, inner);
        code.visitVarInsn(RET, 1);
        code.visitLabel(inner);
        code.visitVarInsn(ASTORE, 301);
        code.visitIincInsn(300, 1);
        code.visitVarInsn(ILOAD, 300);
        print(code, "I");
        code.visitVarInsn(RET, 301);
        code.visitLabel(done);
    }

    private static void farJump(MethodVisitor code) {
        Label far = new Label();
        code.visitJumpInsn(GOTO, far);
        for (int i = 0; i < 33_000; i++) code.visitInsn(NOP);
        code.visitLabel(far);
    }

    /** The verifier lets any object pass as an interface. The call must then fail. */
    private static void falseInterface(MethodVisitor code) {
        Label start = new Label(), end = new Label(), done = new Label();
        code.visitTryCatchBlock(start, end, end, "java/lang/IncompatibleClassChangeError");
        code.visitLabel(start);
        code.visitLdcInsn("no Runnable");
        code.visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(end);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        print(code, "Ljava/lang/Object;");
        code.visitLabel(done);
    }

    private static void dynamicConstants(MethodVisitor code) {
        Handle parse = new Handle(H_INVOKESTATIC, "java/lang/Long", "parseLong", "(Ljava/lang/String;)J", false);
        Handle invoke = new Handle(H_INVOKESTATIC, "java/lang/invoke/ConstantBootstraps", "invoke",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;"
                        + "[Ljava/lang/Object;)Ljava/lang/Object;",
                false);
        code.visitLdcInsn(new ConstantDynamic("parsed", "J", invoke, parse, "123456789012"));
        code.visitLdcInsn(parse);
        code.visitLdcInsn(Type.getMethodType("(I[Ljava/lang/String;)V"));
        print(code, "Ljava/lang/Object;", "Ljava/lang/Object;", "J");
        emit(code, RETURN);
    }

    private static void writeBad(Path root, String name, Consumer<MethodVisitor> body) throws IOException {
        write(root.resolve(name), name, V1_5, body);
    }

    public static void main(String[] args) throws IOException {
        write(Path.of(args[0]), "Dynamic", V11, RareBytecode::dynamicConstants);
        write(Path.of(args[0]), "Rare", V1_1, code -> {
            shuffles(code);
            swappingLoop(code);
            subroutines(code);
            farJump(code);
            falseInterface(code);
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESTATIC, "Dynamic", "main", "([Ljava/lang/String;)V", false);
            emit(code, RETURN);
        });

        Path bad = Path.of(args[1]);
        writeBad(bad, "IntAsArray", code -> emit(code, ICONST_1, ARRAYLENGTH, RETURN));
        writeBad(bad, "EmptyStack", code -> emit(code, POP, RETURN));
        writeBad(bad, "HalfOfLong", code -> emit(code, LCONST_0, POP, RETURN));
        writeBad(bad, "NoReturn", code -> emit(code, NOP));
        writeBad(bad, "UnsetLocal", code -> {
            code.visitVarInsn(ALOAD, 1);
            emit(code, ATHROW);
        });
        writeBad(bad, "WrongArray", code -> {
            code.visitVarInsn(ALOAD, 0);
            emit(code, ICONST_0, LALOAD, RETURN);
        });
        writeBad(bad, "Unconstructed", code -> {
            code.visitTypeInsn(NEW, "java/lang/Error");
            emit(code, ATHROW);
        });
        writeBad(bad, "StringAsThrowable", code -> {
            code.visitLdcInsn("text");
            emit(code, ATHROW);
        });
    }
}
