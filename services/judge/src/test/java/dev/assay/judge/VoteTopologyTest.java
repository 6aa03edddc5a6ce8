package dev.assay.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.core.Json;
import dev.assay.messages.Reply;
import dev.assay.messages.judge.Ballot;
import dev.assay.methods.criteria.Tally;
import dev.assay.methods.criteria.Verdict;
import dev.assay.methods.criteria.Vote;
import dev.assay.methods.criteria.VoteRule;
import dev.assay.runtime.Gathering;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoteTopologyTest {
    private final TopologyTestDriver driver = new TopologyTestDriver(VoteTopology.build("votes", "replies"));
    private final TestInputTopic<String, byte[]> votes =
            driver.createInputTopic("votes", new StringSerializer(), new ByteArraySerializer());
    private final TestOutputTopic<String, byte[]> replies =
            driver.createOutputTopic("replies", new StringDeserializer(), new ByteArrayDeserializer());

    @AfterEach
    void close() {
        driver.close();
    }

    private void cast(String pair, String criterion, Verdict verdict, int total) {
        Vote vote = new Vote(criterion, verdict, 1, "");
        votes.pipeInput(pair, Json.bytes(Ballot.of(VoteRule.MAJORITY, List.of(vote), total)));
    }

    private Tally tally() {
        return Json.read(
                requireNonNull(Json.read(replies.readValue(), Reply.class).body()), Tally.class);
    }

    private long openTallies() {
        return driver.getKeyValueStore(VoteTopology.OPEN_TALLIES).approximateNumEntries();
    }

    @Test
    void redeliveredVoteCountsOnce() {
        cast("job/1", "depth", Verdict.A, Ballot.OPEN);
        cast("job/1", "depth", Verdict.A, Ballot.OPEN);
        cast("job/1", "tone", Verdict.B, 3);
        assertThat(replies.isEmpty()).isTrue();
        cast("job/1", "proof", Verdict.B, Ballot.OPEN);

        assertThat(tally().margin()).isEqualTo(-1);
        assertThat(openTallies()).isZero();
    }

    @Test
    void interleavedPairsKeepTheirOwnVotes() {
        cast("job/1", "depth", Verdict.A, Ballot.OPEN);
        cast("job/2", "depth", Verdict.B, Ballot.OPEN);
        cast("job/2", "tone", Verdict.UNSURE, 2);
        cast("job/1", "tone", Verdict.A, 2);

        assertThat(tally().margin()).isEqualTo(-1);
        assertThat(tally().margin()).isEqualTo(2);
    }

    @Test
    void aFailureGivesWayToAVerdictOfALaterDelivery() {
        cast("job/1", "depth", Verdict.FAILED, Ballot.OPEN);
        cast("job/1", "depth", Verdict.B, 1);

        assertThat(tally().verdict()).isEqualTo(Verdict.B);
    }

    @ParameterizedTest
    @ValueSource(strings = {"not json", "null", "{}", "{\"votes\": [{}], \"total\": 1}"})
    void anUnreadableBallotRejectsItsPairAndTheTallyGoesOn(String ballot) {
        votes.pipeInput("job/1", ballot.getBytes(UTF_8));
        cast("job/2", "depth", Verdict.A, 1);

        assertThat(Json.read(replies.readValue(), Reply.class).status()).isEqualTo(Reply.Status.REJECTED);
        assertThat(tally().verdict()).isEqualTo(Verdict.A);
    }

    @Test
    void theVotesOfAJobThatIsGoneAreDropped() {
        cast("job/1", "depth", Verdict.A, Ballot.OPEN);
        driver.advanceWallClockTime(Gathering.ABANDONED.minusHours(2));
        assertThat(openTallies()).isOne();
        driver.advanceWallClockTime(Duration.ofHours(4));

        assertThat(openTallies()).isZero();
    }
}
