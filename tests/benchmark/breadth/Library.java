import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

final class Library {
    private Library() {}

    static List<String> words(int count) {
        Random random = new Random(3);
        List<String> words = new ArrayList<>();
        for (int i = 0; i < count; i++) words.add(Long.toString(random.nextLong() >>> 20 + random.nextInt(40), 36));
        return words;
    }

    static long strings(int scale) {
        List<String> words = words(2000);
        long sum = 0;
        for (int round = 0; round < 60 * scale; round++) {
            StringBuilder text = new StringBuilder();
            for (String word : words) text.append(word).append('=').append(round).append(' ');
            for (String pair : text.toString().split(" ")) {
                String key = pair.substring(0, pair.indexOf('='));
                sum += (key + "/" + key.toUpperCase()).hashCode() + key.compareTo(pair) + (key.equals("a") ? 1 : 0);
            }
        }
        return sum;
    }

    /** Bulk operations on long strings. */
    static long stringSearch(int scale) {
        String text = String.join(" ", words(5000));
        long sum = 0;
        for (int round = 0; round < 600 * scale; round++) {
            String copy = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            String longer = new String((copy + round).toCharArray());
            sum += longer.indexOf("absent" + round) + longer.compareTo(text) + (copy.equals(text) ? 1 : 0);
            sum += longer.indexOf('#') + (round % 16 == 0 ? longer.hashCode() : 0);
        }
        return sum;
    }

    static long collections(int scale) {
        List<String> words = words(20_000);
        long sum = 0;
        for (int round = 0; round < 2 * scale; round++) {
            Map<String, Integer> counts = new HashMap<>();
            for (String word : words) counts.merge(word, 1, Integer::sum);
            ArrayDeque<String> queue = new ArrayDeque<>(new TreeMap<>(counts).tailMap("5").keySet());
            PriorityQueue<String> shortest = new PriorityQueue<>((a, b) -> a.length() - b.length());
            while (!queue.isEmpty()) shortest.add(queue.pollLast());
            List<String> sorted = new ArrayList<>(words);
            Collections.sort(sorted);
            while (!shortest.isEmpty()) sum += Collections.binarySearch(sorted, shortest.poll());
        }
        return sum;
    }

    static long streams(int scale) {
        List<String> words = words(10_000);
        long sum = 0;
        for (int round = 0; round < 30 * scale; round++) {
            sum += IntStream.range(0, 30_000 + round).filter(i -> i % 3 != 0).mapToLong(i -> (long) i * i).sum();
            sum += words.stream().filter(w -> w.length() > 3).map(w -> w.substring(1, 3)).distinct().count();
            sum += words.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())).get(4);
        }
        return sum;
    }

    static long math(int scale) {
        double sum = 0;
        long bits = 0;
        for (int i = 1; i < 400_000 * scale; i++) {
            double x = i % 10_000 / 100.0 + 0.5;
            sum += Math.floor(Math.sin(x) * 8 + 0.123) + Math.round(Math.log(x) + Math.sqrt(x))
                    + Math.ceil(Math.min(Math.pow(x, 1.37), Math.exp(x / 9)));
            bits += Long.bitCount(bits ^ i) + Long.numberOfLeadingZeros(i) + Math.multiplyHigh(bits, -i * 1_000_003L);
        }
        return (long) sum + bits;
    }

    static long bigIntegers(int scale) {
        Random random = new Random(4);
        BigInteger modulus = new BigInteger(2048, random).setBit(0);
        BigInteger value = new BigInteger(2040, random);
        for (int round = 0; round < 5 * scale; round++) {
            value = value.modPow(modulus.shiftRight(round % 7 + 1), modulus);
            for (int i = 0; i < 200; i++) value = value.multiply(value.add(modulus)).shiftRight(2000).mod(modulus);
        }
        return value.longValue();
    }

    static long digests(int scale) throws NoSuchAlgorithmException {
        byte[] data = new byte[1 << 20];
        new Random(5).nextBytes(data);
        long sum = 0;
        for (int round = 0; round < 4 * scale; round++) {
            data[round]++;
            sum += Arrays.hashCode(MessageDigest.getInstance("SHA-256").digest(data));
            sum += Arrays.hashCode(MessageDigest.getInstance("SHA-1").digest(data));
            sum += Arrays.hashCode(MessageDigest.getInstance("MD5").digest(data));
            CRC32 crc = new CRC32();
            crc.update(data);
            sum += crc.getValue();
        }
        return sum;
    }
}
