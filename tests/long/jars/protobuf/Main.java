import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Struct;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Value;
import java.util.HexFormat;

/** Encodes and decodes generated and dynamic messages, in both formats. */
public class Main {
    public static void main(String[] args) throws Exception {
        Struct.Builder builder = Struct.newBuilder().putFields("pi", Value.newBuilder().setNumberValue(3.14).build());
        TextFormat.merge("fields { key: 'list' value { list_value { values { string_value: 'é' } } } }", builder);
        byte[] bytes = builder.build().toByteArray();
        System.out.println(HexFormat.of().formatHex(bytes));
        System.out.println(Struct.parseFrom(java.nio.ByteBuffer.allocateDirect(bytes.length).put(bytes).flip()));
        System.out.println(DynamicMessage.parseFrom(Struct.getDescriptor(), bytes));
        System.out.println(FileDescriptorProto.parseFrom(Struct.getDescriptor().getFile().toProto().toByteString()));
    }
}
