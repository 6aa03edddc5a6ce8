package dev.assay.methods.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MeasuresTest {
    private static double value(Measure measure, String text) {
        return Measures.of(text)[measure.index()];
    }

    static Stream<Arguments> counted() {
        return Stream.of(
                Arguments.of(Measure.SHORT_LINES, "Home\nAbout\n" + "x".repeat(40) + "\n\nEnd", 3 / 4.0),
                Arguments.of(Measure.FINISHED_LINES, "It rains.\nHe said \"go!\"\nMenu\r\n雨が降る。", 3 / 4.0),
                Arguments.of(Measure.REPEATED_LINES, "a b\nc\n a b \na b", 2 / 4.0),
                Arguments.of(Measure.LIST_LINES, "- one\n• two\n-3 degrees\nfour", 2 / 4.0),
                Arguments.of(Measure.CAPITALS, "ABcd 12", 2 / 4.0),
                Arguments.of(Measure.DIGITS, "ab 12 ٣", 3 / 5.0),
                Arguments.of(Measure.SHOUTED_WORDS, "BUY it NOW OK", 2 / 4.0),
                Arguments.of(Measure.FUNCTION_WORDS, "The cat of Paris", 2 / 4.0),
                Arguments.of(Measure.FUNCTION_WORDS, "猫的眼睛", 1 / 4.0),
                Arguments.of(Measure.REASONING_WORDS, "因为下雨", 1 / 4.0),
                Arguments.of(Measure.COMMAS, "甲，乙，丙丁", 2 / 4.0),
                Arguments.of(Measure.VOCABULARY, "spam Spam spam eggs", 2 / 4.0),
                Arguments.of(Measure.BROKEN_CHARACTERS, "cafÃ© \uFFFDab", 2 / 8.0),
                Arguments.of(Measure.MIXED_SCRIPTS, "дом a", 1 / 4.0),
                Arguments.of(Measure.COMMENT_LINES, "// adds\nint x;\n# note\n#include <a>", 2 / 4.0),
                Arguments.of(Measure.COMPOUND_NAMES, "rowCount is Large HTML", 1 / 4.0),
                Arguments.of(Measure.UNBALANCED_BRACKETS, "f(g(x[1", 1.0),
                Arguments.of(Measure.EQUATION_LINES, "x = 2\nso\ny = 3\ndone", 2 / 4.0),
                Arguments.of(Measure.NUMBERED_STEPS, "1. Add\n2) Stir\n3.14 is pi\nEat", 2 / 4.0));
    }

    @ParameterizedTest
    @MethodSource("counted")
    void aMeasureCountsWhatItDescribes(Measure measure, String text, double expected) {
        assertThat(value(measure, text)).isCloseTo(expected, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "河流在外侧流得最快，因此河岸不断被冲刷，弯道也就越来越大。,首页|登录|注册|购物车|帮助",
        "แม่น้ำไหลเร็วที่สุดที่โค้งด้านนอกและกัดเซาะตลิ่งทุกปี,หน้าแรก|สมัคร|ค้นหา"
    })
    void proseIsToldFromAMenuInScriptsWithoutSpaces(String prose, String entries) {
        String menu = entries.replace('|', '\n');

        assertThat(value(Measure.SENTENCE_LENGTH, prose)).isGreaterThan(value(Measure.SENTENCE_LENGTH, menu) + 0.5);
        assertThat(value(Measure.SHORT_LINES, prose)).isZero();
        assertThat(value(Measure.SHORT_LINES, menu)).isOne();
    }

    @Test
    void anyTextHasFiniteValuesThatDoNotDependOnTheTextBefore() {
        Random random = new Random(1);
        String marks = " \n\r\t.…\"'&#;<>/\\:=_-*1aZ中ก\uD83D\uDE00\u0000\u200B";
        for (int round = 0; round < 3_000; round++) {
            StringBuilder text = new StringBuilder();
            for (int length = random.nextInt(40); length > 0; length--) {
                text.append(round % 2 == 0 ? marks.charAt(random.nextInt(marks.length())) : (char) random.nextInt());
            }
            double[] values = Measures.of(text.toString());
            Measures.of("Something else; and &amp; longer... ".repeat(3));

            assertThat(Arrays.stream(values)).as("round %d", round).allMatch(v -> v >= 0 && Double.isFinite(v));
            assertThat(Measures.of(text.toString())).as("round %d", round).isEqualTo(values);
        }
    }

    @Test
    void aShortTextIsNotJudgedByWhatItHadNoRoomFor() {
        double[] oneQuestionInAHundredWords = Measures.of("word ".repeat(99) + "why?");

        assertThat(Measure.QUESTIONS.separates(oneQuestionInAHundredWords, Measures.of("word ".repeat(20))))
                .isFalse();
        assertThat(Measure.QUESTIONS.separates(oneQuestionInAHundredWords, Measures.of("word ".repeat(100))))
                .isTrue();
    }

    @Test
    void onlyTheLengthLooksBeyondThePrefix() {
        String prefix = "A plain sentence.\n".repeat(Measures.PREFIX);
        double[] plain = Measures.of(prefix);
        double[] longer = Measures.of(prefix + "!!!".repeat(100_000));

        assertThat(longer[0]).isGreaterThan(plain[0]);
        assertThat(Arrays.copyOfRange(longer, 1, Measures.COUNT))
                .isEqualTo(Arrays.copyOfRange(plain, 1, Measures.COUNT));
    }
}
