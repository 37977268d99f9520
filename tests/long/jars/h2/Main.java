import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Fills a database on disk through JDBC, opens it again and queries it. */
public class Main {
    public static void main(String[] args) throws Exception {
        String url = "jdbc:h2:" + Files.createTempDirectory(java.nio.file.Path.of("."), "db").resolve("shop");
        try (Connection db = DriverManager.getConnection(url); Statement sql = db.createStatement()) {
            sql.execute("create table sale(id int primary key, item varchar(20), price decimal(9,2), sold date)");
            sql.execute("create index by_item on sale(item)");
            db.setAutoCommit(false);
            try (PreparedStatement insert = db.prepareStatement("insert into sale values(?, ?, ?, ?)")) {
                for (int i = 0; i < 2000; i++) {
                    insert.setInt(1, i);
                    insert.setString(2, "item" + i % 7);
                    insert.setBigDecimal(3, java.math.BigDecimal.valueOf(i * 37 % 1000, 2));
                    insert.setObject(4, java.time.LocalDate.of(2020, 1, 1).plusDays(i));
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            db.commit();
            sql.execute("delete from sale");
            db.rollback();
        }
        try (Connection db = DriverManager.getConnection(url); Statement sql = db.createStatement()) {
            ResultSet rows = sql.executeQuery("select upper(item), count(*), sum(price), max(sold),"
                    + " formatdatetime(min(sold), 'EEE d MMM yyyy') from sale group by item order by 3");
            while (rows.next()) {
                for (int i = 1; i <= 5; i++) System.out.print(rows.getObject(i) + (i < 5 ? " " : "\n"));
            }
            try {
                sql.execute("insert into sale(id) values(1)");
            } catch (SQLException e) {
                System.out.println(e.getSQLState() + " " + e.getMessage());
            }
        }
    }
}
