import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

final class InputOutput {
    private InputOutput() {}

    static long console(int scale) {
        int lines = 10_000 * scale;
        for (int i = 0; i < lines; i++) {
            if (i % 10 == 0) System.out.printf("%8d %s%n", i, "formatted");
            else System.out.println("line " + i);
        }
        return lines;
    }

    static long files(int scale) throws IOException {
        List<String> words = Library.words(1000);
        Path file = Files.createTempFile("breadth", ".txt");
        long sum = 0;
        try {
            try (Writer out = Files.newBufferedWriter(file)) {
                for (int i = 0; i < 400_000 * scale; i++) {
                    out.append(words.get(i % 1000)).append(i % 8 == 0 ? '\n' : ' ');
                }
            }
            try (BufferedReader in = Files.newBufferedReader(file)) {
                for (String line; (line = in.readLine()) != null;) sum += line.length();
            }
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                for (long left = Files.size(file) / 16; left > 0; left--) sum += in.readInt();
            }
            return sum + Files.readAllBytes(file).length;
        } finally {
            Files.delete(file);
        }
    }
}
