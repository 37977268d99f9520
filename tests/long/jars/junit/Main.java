import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.FixMethodOrder;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runners.MethodSorters;
import org.junit.runners.Parameterized;

/** Runs tests with parameters, a rule and a time limit. */
public class Main {
    @RunWith(Parameterized.class)
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class Squares {
        @Rule public TemporaryFolder folder = new TemporaryFolder();
        @Parameterized.Parameter public int number;

        @Parameterized.Parameters(name = "of {0}")
        public static List<Integer> numbers() {
            return List.of(0, 2, 3);
        }

        @Test(timeout = 600_000)
        public void equalsItsDouble() {
            assertEquals(number * 2, number * number);
        }

        @Test(expected = java.io.IOException.class)
        public void namesOneFile() throws Exception {
            folder.newFile("f" + number);
            folder.newFile("f2");
        }
    }

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(Squares.class);
        System.out.println(result.getRunCount() + " tests");
        for (Failure failure : result.getFailures()) System.out.println(failure);
    }
}
