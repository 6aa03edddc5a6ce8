package dev.assay.methods.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.core.BadInput;
import dev.assay.core.Json;
import dev.assay.methods.criteria.CriteriaSet;
import dev.assay.methods.criteria.Criterion;
import dev.assay.methods.criteria.RatedCriterion;
import dev.assay.methods.criteria.VoteRule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeBaseTest {
    private static final byte[] CHECKPOINT = """
            {"manager_args": {"api_keys": ["sk-secret"]}, "n_criteria": 2, "banned_criteria": ["length"],
             "current_criteria": [{"name": "depth", "description": "newer", "score": 0.7}],
             "all_criteria": [{"name": "depth", "description": "older", "score": 0.9},
                              {"name": "length", "description": "longer", "score": 0.4}]}
            """.getBytes(UTF_8);

    private static KnowledgeBase parse(String json) {
        return KnowledgeBase.parse(json.getBytes(UTF_8), "k.json");
    }

    @Test
    void theBuiltInOneHasAHundredDistinctCriteriaOverFiveDomains() {
        KnowledgeBase builtIn = KnowledgeBase.builtIn();

        assertThat(builtIn.withoutNearDuplicates(KnowledgeBase.NEAR_DUPLICATE).criteria())
                .hasSizeGreaterThanOrEqualTo(100)
                .isEqualTo(builtIn.criteria());
        for (String domain : List.of("web", "Code", "math", "logic", "dialogue")) {
            assertThat(builtIn.tagged(domain).orElseThrow().criteria())
                    .hasSizeBetween(20, MiningOptions.DEFAULT.knowledgeTries());
        }
        assertThat(builtIn.tagged("recipes for bread")).isEmpty();
    }

    @Test
    void nearDuplicatesAreDroppedInEnglishAndChinese() {
        KnowledgeBase base = parse("""
                {"name": "Clarity", "description": "The text is easy to follow."}
                {"name": "Clearness", "description": "The text is easy to read and follow."}
                {"name": "清晰", "description": "文本表达清楚容易理解"}
                {"name": "清楚", "description": "文本表达清楚且容易读懂"}
                {"name": "深度", "description": "分析触及根本原因"}
                """);

        assertThat(base.withoutNearDuplicates(0.3).criteria())
                .extracting(KnowledgeBase.Entry::name)
                .containsExactly("Clarity", "清晰", "深度");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "[{\"name\": \"a\"}]",
                "[1]",
                "null",
                "[null]",
                "[{",
                "{\"version\": 2, \"criteria\": []}",
                "[{\"name\": 1, \"description\": \"d\"}]"
            })
    void anUnusableFileIsRefusedByName(String json) {
        assertThatThrownBy(() -> parse(json)).isInstanceOf(BadInput.class).hasMessageContaining("k.json");
    }

    @Test
    void aReferenceCheckpointServesAsCriteriaKnowledgeOrStart() {
        CriteriaSet criteria = CriteriaSet.parse(CHECKPOINT, "epoch_2.json");
        Start start = Start.from(KnowledgeBase.parse(CHECKPOINT, "epoch_2.json"), CHECKPOINT, "epoch_2.json");

        assertThat(criteria.voters())
                .extracting(RatedCriterion::criterion)
                .containsExactly(new Criterion.Described("depth", "older"));
        assertThat(criteria.vote()).isEqualTo(VoteRule.MAJORITY);
        assertThat(start.criteria()).containsExactly(new Criterion.Described("depth", "newer"));
        assertThat(start.banned()).containsExactly("length");
        assertThat(start.knowledge().criteria()).hasSize(2);
        assertThat(Json.text(List.of(criteria, start))).doesNotContain("sk-secret");
    }
}
