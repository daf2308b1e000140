#include "project/FieldPath.h"
#include "project/JsonMerge.h"
#include "project/JsonRewrite.h"
#include "support/Main.h"
#include "support/Pointers.h"

#include <QTest>

#include <random>

using namespace jibarm;
using namespace jibarm::test;

class RewriteTest : public QObject
{
    Q_OBJECT

private slots:
    void changesOnlyWhatDiffers_data();
    void changesOnlyWhatDiffers();
    void randomEditsKeepMeaningAndComments();
    void curvesKeepTheirKeysOwnFields_data();
    void curvesKeepTheirKeysOwnFields();
    void mergesOrReportsAConflict_data();
    void mergesOrReportsAConflict();
};

namespace {

/// With single quotes for double ones, which keeps the tables readable.
std::string asJson(const QString &text)
{
    return QString(text).replace('\'', '"').toStdString();
}

Json parsed(const std::string &text)
{
    Diagnostics ignored;
    const ParsedJson result = parseJson(text, {}, ignored);
    return result.json ? *result.json : Json("does not parse");
}

void addColumns(std::initializer_list<const char *> names)
{
    for (const char *name : names)
        QTest::addColumn<QString>(name);
}

class RandomTexts
{
public:
    Json value(int depth)
    {
        const size_t form = pick(depth > 0 ? 6 : 3);
        if (form < 3)
            return form == 0 ? Json(pick(4)) : form == 1 ? Json("a // \"b\", ]") : Json(0.25);
        Json json = form == 3 ? Json::array() : Json::object();
        for (size_t count = pick(5); count > 0; --count)
            add(json, depth - 1);
        return json;
    }

    std::string text(const Json &json)
    {
        if (!json.is_structured())
            return json.dump();
        std::string typed = json.is_object() ? "{" : "[";
        for (auto item = json.begin(); item != json.end(); ++item) {
            typed += blank();
            if (json.is_object())
                typed += inQuotes(item.key()).append(blank()).append(":").append(blank());
            typed += text(*item).append(blank());
            typed += std::next(item) != json.end() || pick(3) == 0 ? "," : "";
        }
        return typed.append(blank()).append(json.is_object() ? "}" : "]");
    }

    void edit(Json &json)
    {
        std::vector<std::string> pointers;
        collectPointers(json, "", pointers);
        if (pointers.empty())
            return add(json, 2);
        const Json::json_pointer pointer(pointers[pick(pointers.size())]);
        Json &parent = json[pointer.parent_pointer()];
        const Json old = json[pointer];
        const size_t action = pick(5);
        if (action == 0)
            json[pointer] = value(2);
        else if (action == 1)
            add(parent, 2);
        else if (parent.is_array())
            parent.erase(std::stoul(pointer.back()));
        else
            parent.erase(pointer.back());
        if (action == 2 && parent.is_array())
            parent.insert(parent.begin() + std::ptrdiff_t(pick(parent.size() + 1)), old);
        else if (action == 2)
            parent[pick(2) ? pointer.back() : "renamed"] = old;
    }

private:
    size_t pick(size_t count) { return m_random() % count; }

    void add(Json &container, int depth)
    {
        Json added = value(depth);
        if (container.is_array())
            container.insert(container.begin() + std::ptrdiff_t(pick(container.size() + 1)), std::move(added));
        else
            container[std::string(1, char('a' + pick(26)))] = std::move(added);
    }

    std::string blank()
    {
        const std::string note = std::to_string(++m_comments);
        const std::array<std::string, 10> blanks{"",
                                                 "",
                                                 " ",
                                                 " ",
                                                 "\n  ",
                                                 "\r\n\t",
                                                 "\n\n",
                                                 " /* " + note + ", } */ ",
                                                 " // " + note + " \"x\n",
                                                 "/*\n" + note + "*/"};
        return blanks[pick(blanks.size())];
    }

    std::mt19937 m_random{14};
    int m_comments = 0;
};

} // namespace

void RewriteTest::changesOnlyWhatDiffers_data()
{
    addColumns({"before", "json", "after"});
    const auto row = [](const char *name, const char *before, const char *json, const char *after) {
        QTest::newRow(name) << before << json << after;
    };
    row("a value", "// Top\n{'a':1.50,  'b' : 2 /* why */ ,}\n", "{'a': 1.5, 'b': 3}",
        "// Top\n{'a':1.50,  'b' : 3 /* why */ ,}\n");
    row("a field on its own line", "{\r\n\t'a': 1 // one\r\n}", "{'a': 1, 'b': {'c': [1, 2]}}",
        "{\r\n\t'a': 1, // one\r\n\t'b': { 'c': [1, 2] }\r\n}");
    row("a field within a line", "{'x': { 'a': 1 }}", "{'x': {'z': 0, 'a': 1, 'b': 2}}",
        "{'x': { 'z': 0, 'a': 1, 'b': 2 }}");
    row("the first item", "{'x': [1, 2, 3]}", "{'x': [2, 3]}", "{'x': [2, 3]}");
    row("the last field", "{\n  'a': 1,\n  'b': 2\n}", "{'a': 1}", "{\n  'a': 1\n}");
    row("the only field", "{'x': {\n  'a': 1\n}}", "{'x': {}}", "{'x': {}}");
    row("a field's comments outlive it", "{\n  // Lens\n  'a': 1, // one\n  'b': 2\n}", "{'b': 2}",
        "{\n  // Lens\n  // one\n  'b': 2\n}");
    row("a renamed key", "{\n  'a': [1.0], // one\n  'b': 2\n}", "{'c': [1], 'b': 2}",
        "{\n  'c': [1.0], // one\n  'b': 2\n}");
    row("comments move with their items", "[\n  1, // one\n  // Two\n  2\n]", "[2, 1]",
        "[\n  // Two\n  2,\n  1 // one\n]");
    row("an edited item beside a new one", "[\n  {'t': 1, 'v': 1} // mine\n]", "[{'t': 0, 'v': 0}, {'t': 1, 'v': 5}]",
        "[\n  { 't': 0, 'v': 0 },\n  {'t': 1, 'v': 5} // mine\n]");
    row("a repeated key", "{'a': 1, 'a': 2, 'b': 3}", "{'a': 2, 'b': 4}", "{'a': 1, 'a': 2, 'b': 4}");
}

void RewriteTest::changesOnlyWhatDiffers()
{
    QFETCH(QString, before);
    QFETCH(QString, json);
    QFETCH(QString, after);
    QCOMPARE(rewrittenJson(asJson(before), parsed(asJson(before)), parsed(asJson(json))).c_str(),
             asJson(after).c_str());
}

void RewriteTest::randomEditsKeepMeaningAndComments()
{
    RandomTexts random;
    for (int round = 0; round < 1500; ++round) {
        Json json = {{"x", random.value(3)}, {"y", random.value(2)}};
        std::string text = random.text(json);
        for (int step = 0; step < 3; ++step) {
            const Json before = json;
            for (int edits = 0; edits <= step; ++edits)
                random.edit(json);
            const std::string next = rewrittenJson(text, before, json);
            const std::string both = (text + "\n----\n").append(next);
            QVERIFY2(parsed(next) == json, both.c_str());
            QVERIFY2(std::ranges::is_permutation(commentsIn(next), commentsIn(text)), both.c_str());
            text = next;
        }
    }
}

void RewriteTest::curvesKeepTheirKeysOwnFields_data()
{
    addColumns({"keys", "wanted", "after"});
    const char *two = "{'v': 1, 't': 0, 'interp': 'cubic', '_a': 1}, {'t': 10, 'v': 2, 'comment': 'b'}";
    const auto row = [](const char *name, const char *keys, const char *wanted, const char *after) {
        QTest::newRow(name) << keys << wanted << after;
    };
    row("one moves past the other", two, "{'t': 10, 'v': 2}, {'t': 20, 'v': 7}",
        "{'t': 10, 'v': 2, 'comment': 'b'}, {'v': 7, 't': 20, 'interp': 'cubic', '_a': 1}");
    row("both move by their distance", two, "{'t': 10, 'v': 1}, {'t': 20, 'v': 2}",
        "{'v': 1, 't': 10, 'interp': 'cubic', '_a': 1}, {'t': 20, 'v': 2, 'comment': 'b'}");
    row("one comes and one is raised", two, "{'t': -5, 'v': 1}, {'t': 0, 'v': 1}, {'t': 10, 'v': 9}",
        "{'t': -5, 'v': 1}, {'v': 1, 't': 0, 'interp': 'cubic', '_a': 1}, {'t': 10, 'v': 9, 'comment': 'b'}");
    row("one goes", two, "{'t': 10, 'v': 2}", "{'t': 10, 'v': 2, 'comment': 'b'}");
    row("out of order", "{'t': 9, 'v': 1, '_a': 1}, {'t': 0, 'v': 2}", "{'t': 0, 'v': 3}, {'t': 9, 'v': 1}",
        "{'t': 9, 'v': 1, '_a': 1}, {'t': 0, 'v': 3}");
    row("a slope under one name", "{'t': 0, 'v': 1, 'tangent': 'user', 'arrive': 2}, {'t': 1, 'v': 1}",
        "{'t': 0, 'v': 1, 'tangent': 'user', 'arrive': 2, 'leave': 2}, {'t': 1, 'v': 4}",
        "{'t': 0, 'v': 1, 'tangent': 'user', 'arrive': 2}, {'t': 1, 'v': 4}");
    row("back to auto", "{'t': 0, 'v': 1, 'tangent': 'user', 'leave': 2, '_a': 1}", "{'t': 0, 'v': 1}",
        "{'t': 0, 'v': 1, '_a': 1}");
}

void RewriteTest::curvesKeepTheirKeysOwnFields()
{
    QFETCH(QString, keys);
    QFETCH(QString, wanted);
    QFETCH(QString, after);
    const QString written = "{'lens': {'fov': {'keys': [%1], '_by': 'art', 'over': 'pitch', 'after': 'constant'}}}";
    Json mode = parsed(asJson(written.arg(keys)));
    setField(mode, AssetKind::Mode, "/lens/fov", parsed(asJson(QString("{'over': 'pitch', 'keys': [%1]}").arg(wanted))),
             Json(mode));
    QCOMPARE(mode.dump().c_str(), parsed(asJson(written.arg(after))).dump().c_str());
}

void RewriteTest::mergesOrReportsAConflict_data()
{
    addColumns({"base", "mine", "theirs", "merged"});
    QTest::addColumn<bool>("conflicts");
    const auto row = [](const char *name, const char *base, const char *mine, const char *theirs, const char *merged) {
        QTest::newRow(name) << base << mine << theirs << (merged ? merged : theirs) << !merged;
    };
    row("two fields", "{'a': 1, 'b': 1}", "{'a': 2, 'b': 1}", "{'c': 1, 'a': 1}", "{'c': 1, 'a': 2}");
    row("one field", "{'a': 1}", "{'a': 2}", "{'a': 3}", nullptr);
    row("changed and removed", "{'a': 1}", "{}", "{'a': 3}", nullptr);
    row("a group that both add", "{}", "{'audit': {'a': 1}}", "{'audit': {'b': 1}}", "{'audit': {'b': 1, 'a': 1}}");
    row("a group that is emptied", "{'audit': {'a': 1}}", "{}", "{'audit': {'a': 1, 'b': 1}}", "{'audit': {'b': 1}}");
    row("a parameter that is removed and edited", "{'parameters': {'p': {'min': 1}}}", "{'parameters': {}}",
        "{'parameters': {'p': {'min': 1, 'max': 2}}}", nullptr);
    const auto within = [&](const char *name, const QString &frame, const std::array<const char *, 4> &texts) {
        const auto text = [&](size_t i) { return frame.arg(texts[i]).toUtf8(); };
        row(name, text(0), text(1), text(2), texts[3] ? text(3).constData() : nullptr);
    };
    within("two components", "{'level': {'spawn': [%1]}}", {"0, 0, 0", "1, 0, 0", "0, 0, 2", "1, 0, 2"});
    const QString blends = "{'blends': [%1]}";
    within(
        "one item", blends,
        {"{'to': 's', 'a': 1}", "{'to': 's', 'a': 2}", "{'to': 's', 'a': 1, 'b': 1}", "{'to': 's', 'a': 2, 'b': 1}"});
    within("a move and an edit", blends,
           {"{'to': 's'}, {'to': 't'}", "{'to': 't'}, {'to': 's'}", "{'to': 's', 'a': 1}, {'to': 't'}",
            "{'to': 't'}, {'to': 's', 'a': 1}"});
    within("an edit and a new item", blends,
           {"{'to': 's', 'a': 1}", "{'to': 's', 'a': 2}", "{'to': 'r'}, {'to': 's', 'a': 1}",
            "{'to': 'r'}, {'to': 's', 'a': 2}"});
    within("two new items, and one that both add", blends, {"1, 2", "0, 1, 2, 9", "1, 5, 2, 9", "0, 1, 5, 2, 9"});
    within("two removals", blends, {"1, 2, 3", "2, 3", "1, 2", "2"});
    within("an item that is removed and edited", blends, {"{'to': 's'}, 1", "1", "{'to': 's', 'a': 1}, 1", nullptr});
    within("two orders", blends, {"1, 2, 3", "2, 1, 3", "1, 3, 2", nullptr});
}

void RewriteTest::mergesOrReportsAConflict()
{
    const auto column = [](const char *name) {
        return parsed(asJson(*static_cast<QString *>(QTest::qData(name, QMetaType::QString))));
    };
    std::vector<MergeConflict> found;
    const auto merged = [&](Winner winner) {
        return mergedJson(column("base"), column("mine"), column("theirs"), infoOf(AssetKind::Project).shape(), winner,
                          found)
            .dump();
    };
    QCOMPARE(merged(Winner::Theirs).c_str(), column("merged").dump().c_str());
    QCOMPARE(merged(Winner::Mine).c_str(), column(found.empty() ? "merged" : "mine").dump().c_str());
    QTEST(!found.empty(), "conflicts");
}

JIBARM_TEST(rewrite, RewriteTest)
#include "RewriteTest.moc"
