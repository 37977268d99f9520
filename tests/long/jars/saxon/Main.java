import java.io.StringReader;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

/** Groups, sorts and formats with XSLT 3. */
public class Main {
    public static void main(String[] args) throws Exception {
        String sheet = """
                <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                  xmlns:xs="http://www.w3.org/2001/XMLSchema" expand-text="yes"><xsl:output indent="yes"/>
                <xsl:template match="/"><out><xsl:for-each-group select="//sale" group-by="@item">
                <xsl:sort select="current-grouping-key()"/><item name="{replace(@item, '[aeiou]', '_')}">{
                format-number(sum(current-group()/@price), '#,##0.00'), format-date(xs:date(@on), '[D1o] [MNn]')
                }</item></xsl:for-each-group></out></xsl:template></xsl:stylesheet>""";
        String sales =
                "<s><sale item='pear' price='1200.5' on='2020-03-01'/><sale item='fig' price='2' on='2021-12-22'/>"
                + "<sale item='pear' price='3'/></s>";
        TransformerFactory.newInstance().newTransformer(new StreamSource(new StringReader(sheet)))
                .transform(new StreamSource(new StringReader(sales)), new StreamResult(System.out));
    }
}
