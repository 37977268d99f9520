import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Joins, a recursive query and a stored function, in a database in memory. */
public class Main {
    public static void main(String[] args) throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:hsqldb:mem:firm", "SA", "");
                Statement sql = db.createStatement()) {
            sql.execute("create table staff(id int primary key, boss int, name varchar(20), hired timestamp)");
            for (int i = 1; i < 200; i++) {
                sql.execute("insert into staff values(%d, %d, 'n%d', '2021-03-04 05:06:07')".formatted(i, i / 3, i));
            }
            sql.execute("create function twice(x int) returns int return x * 2");
            ResultSet rows = sql.executeQuery("with recursive tree(id, depth) as (values(1, 0) union"
                    + " select staff.id, depth + 1 from staff join tree on boss = tree.id)"
                    + " select twice(depth), count(*), min(hired) from tree natural join staff"
                    + " group by depth order by 1");
            while (rows.next()) System.out.println(rows.getInt(1) + " " + rows.getInt(2) + " " + rows.getObject(3));
            for (ResultSet columns = db.getMetaData().getColumns(null, null, "STAFF", null); columns.next(); ) {
                System.out.println(columns.getString("COLUMN_NAME") + " " + columns.getString("TYPE_NAME"));
            }
            try {
                sql.execute("select nothing from staff");
            } catch (SQLException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
