import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Binds JSON to classes that the program never instantiates itself, and writes it back. */
public class Main {
    enum Flag { RUSH, GIFT }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({@JsonSubTypes.Type(value = Card.class, name = "card"), @JsonSubTypes.Type(Cash.class)})
    interface Payment {}

    record Card(String number, int[] expiry) implements Payment {}

    static class Cash implements Payment {
        public final BigDecimal amount;

        @JsonCreator
        Cash(@JsonProperty("amount") BigDecimal amount) {
            this.amount = amount;
        }
    }

    static class Order {
        public UUID id;
        public Date placed;
        public EnumSet<Flag> flags;
        public TreeMap<Integer, List<Payment>> payments;
        public Map<String, Object> rest;
    }

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        List<Order> orders = mapper.readValue("""
                [{"id": "123e4567-e89b-12d3-a456-426614174000", "placed": "2020-02-03T04:05:06Z", "flags": ["GIFT"],
                  "payments": {"2": [{"kind": "card", "number": "4é", "expiry": [1, 30]}],
                               "1": [{"kind": "Main$Cash", "amount": 1.50}]}, "rest": {"a": [1, 2.5, null]}}]""",
                new TypeReference<List<Order>>() {});
        System.out.println(mapper.writerWithDefaultPrettyPrinter().writeValueAsString(orders));
        System.out.println(mapper.valueToTree(orders).at("/0/payments/2/0/number"));
        try {
            mapper.readValue("{\"flags\": [\"LATE\"]}", Order.class);
        } catch (JacksonException e) {
            System.out.println(e.getMessage());
        }
    }
}
