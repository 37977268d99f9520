#!/usr/bin/env bash
# What the Kotlin and Scala compilers make, with their libraries.
source "$(dirname "$0")/../support/common.sh"

cat >shapes.kt <<'KOTLIN'
sealed class Shape
data class Circle(val radius: Double) : Shape()
data class Square(val side: Int = 2) : Shape()
enum class Size { SMALL, LARGE }

fun Shape.area() = when (this) { is Circle -> 3.14 * radius * radius; is Square -> side * side.toDouble() }
val squares by lazy { sequence { for (i in 1..4) yield(Square(i)) } }

fun main() {
    val shapes = squares.toList() + Circle(1.5)
    println(shapes.groupBy { if (it.area() < 5) Size.SMALL else Size.LARGE }.toSortedMap())
    println("%.2f".format(shapes.sumByDouble { it.area() }) + Regex("[aeiou]").replace("kotlin", "_"))
    println(runCatching { "x".toInt() }.exceptionOrNull())
    "text".reader().use { println(it.readText()) }
}
KOTLIN
kotlinc -nowarn shapes.kt -d kotlin.jar
nanocoat build kotlin.jar /usr/share/java/kotlin-stdlib.jar --main ShapesKt -o kotlin
expect_same_as_java ./kotlin kotlin.jar:/usr/share/java/kotlin-stdlib.jar ShapesKt

cat >Sums.scala <<'SCALA'
import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.Duration
import scala.language.reflectiveCalls

object Sums extends App {
  sealed trait Term
  case class Number(value: BigInt) extends Term
  case class Sum(terms: Term*) extends Term
  object Day extends Enumeration { val Monday, Friday = Value }

  def evaluate(term: Term): BigInt = term match {
    case Number(value) => value
    case Sum(terms @ _*) => terms.map(evaluate).sum
  }
  def sizeOf(any: { def size(): Int }) = any.size()

  println(evaluate(Sum(Number(BigInt(2).pow(70)), Sum(Number(1), Number(2)))))
  println(Await.result(Future.traverse((1 to 5).toList)(n => Future(n * n)), Duration.Inf))
  println(f"${Day.values} ${"a b a".split(' ').groupBy(identity).mapValues(_.length)} ${1.5}%.2f")
  println(sizeOf(new java.util.ArrayList[String]))
}
SCALA
scalac -d scala.jar Sums.scala
nanocoat build scala.jar /usr/share/java/scala-library.jar --main Sums -o scala
expect_same_as_java ./scala scala.jar:/usr/share/java/scala-library.jar Sums
