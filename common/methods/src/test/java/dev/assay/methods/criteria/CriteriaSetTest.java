package dev.assay.methods.criteria;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.methods.measures.Measure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CriteriaSetTest {
    private static CriteriaSet parse(String json) {
        return CriteriaSet.parse(json.replace('\'', '"').getBytes(UTF_8), "mine.json");
    }

    @Test
    void aSetSurvivesItsFile() {
        CriteriaSet set = CriteriaSet.of(
                30,
                "",
                VoteRule.MAJORITY,
                List.of(
                        new RatedCriterion(
                                new Criterion.Measured(Measure.DIGITS, false),
                                new Evidence(20, 5, 5, 0),
                                1.25,
                                true,
                                "",
                                List.of()),
                        RatedCriterion.untried(new Criterion.Described("depth", "Explains why."))
                                .disabled("not accurate enough")));

        assertThat(CriteriaSet.parse(Json.bytes(set), "mine.json")).isEqualTo(set);
    }

    @Test
    void aNameAndADirectionAreEnoughToVote() {
        CriteriaSet set = parse("{'criteria': [{'name': 'digits', 'direction': 'lower'}]}");

        assertThat(set.measuredVotes("call 555 0100", "call me"))
                .extracting(Vote::verdict)
                .containsExactly(Verdict.B);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'criteria': [{'name': 'beauty', 'direction': 'higher'}]} | no measured criterion 'beauty'",
                "{'criteria': [{'name': 'digits', 'direction': 'up'}]} | higher or lower",
                "{'criteria': [{'name': 'digits', 'direction': 'lower', 'weight': -1}]} | 0 or more",
                "{'criteria': [{'name': 'a', 'description': 'x'}, {'name': 'a', 'description': 'y'}]} | two criteria",
                "{'version': 99, 'criteria': []} | a newer version",
                "{'criteria': [ | at line 1"
            })
    void aFaultIsNamedWithItsFile(String json, String fault) {
        assertThatThrownBy(() -> parse(json)).isInstanceOf(BadInput.class).hasMessageContainingAll("mine.json", fault);
    }
}
