// A game server's loop in Java: it deals, asks a bot for each turn, and has the engine referee.
// It needs JNA and Gson.

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Table {
    interface Dizhu extends Library {
        // A String here would be copied and then never freed.
        Pointer dizhu_query(String query);

        void dizhu_free(Pointer answer);
    }

    static final Dizhu DIZHU =
            Native.load("dizhu", Dizhu.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));
    static final Gson GSON = new Gson();

    static JsonObject ask(Map<String, Object> query) {
        Pointer text = DIZHU.dizhu_query(GSON.toJson(query));
        try {
            JsonObject answer = GSON.fromJson(text.getString(0, "UTF-8"), JsonObject.class);
            if (answer.has("error")) throw new IllegalArgumentException(answer.toString());
            return answer;
        } finally {
            DIZHU.dizhu_free(text);
        }
    }

    public static void main(String[] arguments) {
        List<String> deck = new ArrayList<>(List.of(("3456789TJQKA2".repeat(4) + "BR").split("")));
        Collections.shuffle(deck, new Random(7));
        String cards = String.join("", deck);
        String kitty = cards.substring(51);
        List<String> dealt =
                List.of(cards.substring(0, 17), cards.substring(17, 34), cards.substring(34, 51));
        String[] hands = dealt.toArray(String[]::new);
        List<Integer> bids = new ArrayList<>();
        List<JsonObject> history = new ArrayList<>();

        while (true) {
            JsonObject state = ask(Map.of("op", "replay", "hands", dealt, "kitty", kitty,
                    "first_bidder", 0, "bids", bids, "history", history));
            if (state.get("finished").getAsBoolean()) {
                System.out.println("scores: " + state.get("scores"));
                return;
            }
            int seat = state.get("turn").getAsInt();
            if (state.get("phase").getAsString().equals("auction")) {
                JsonObject answer = ask(Map.of("op", "bid", "hand", hands[seat], "bids", bids));
                bids.add(answer.get("bid").getAsInt());
                System.out.println("seat " + seat + " bids " + answer.get("bid"));
                continue;
            }
            if (history.isEmpty()) hands[seat] += kitty;
            JsonObject move = ask(Map.of("op", "play", "hand", hands[seat], "kitty", kitty,
                    "bids", bids, "history", history)).getAsJsonObject("move");
            history.add(move);
            String played = move.get("cards").getAsString();
            for (String rank : played.split("")) hands[seat] = hands[seat].replaceFirst(rank, "");
            System.out.println("seat " + seat + ": " + (played.isEmpty() ? "pass" : played));
        }
    }
}
