#include "services/tableau/metadatapager.h"

#include "services/core/text.h"

#include <QElapsedTimer>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr int maxPassingErrors = 3;
/// A page may grow only if twice its time would be well inside Tableau's limit.
constexpr qint64 quickMilliseconds = 4000;

/// The alias, the field, any directive, and the selection.
QRegularExpressionMatch nestedList(const QString& line) {
    static const QRegularExpression pattern(R"(^\s*(?:(\w+): )?(\w+) (.*?)(\{.*?\}) # list)");
    return pattern.match(line);
}

QString keyOf(const QRegularExpressionMatch& list) {
    return list.captured(list.capturedLength(1) > 0 ? 1 : 2);
}

} // namespace

MetadataPager::MetadataPager(Session* session, const QString& name, QJsonObject variables, QString cursor,
                             std::stop_token stop)
    : m_session(session), m_name(name), m_lines(resourceText(":/graphql/" + name + ".graphql").split('\n')),
      m_variables(std::move(variables)), m_cursor(std::move(cursor)), m_stop(std::move(stop)),
      m_size(m_lines.filter("# size:").first().section(':', 1).toInt()) {
    if (m_cursor.isEmpty()) {
        m_leastTotal = std::numeric_limits<qint64>::max();
    }
}

Task<MetadataPage> MetadataPager::next() {
    for (int passing = 0;;) {
        QElapsedTimer clock;
        clock.start();
        const Answer answer = co_await ask(m_lines, m_variables);
        const Judgement::Verdict verdict = answer.judgement.verdict;
        if (verdict == Judgement::Verdict::Usable) {
            if (clock.elapsed() < quickMilliseconds && 3 * answer.objects < m_nodeLimit) {
                m_size = std::min(2 * m_size, m_largest);
            }
            co_return accept(answer.connection);
        }
        if (verdict == Judgement::Verdict::Cut && m_size == 1) {
            const QJsonObject pieced = co_await readOneInParts();
            // It was this node that was too large, not the pages.
            m_largest = 100;
            co_return accept(pieced);
        }
        if (verdict == Judgement::Verdict::Cut) {
            m_largest = m_size = std::max(1, std::min<int>(m_size, answer.connection["totalCount"].toInt(m_size)) / 2);
            co_await sleepFor(Milliseconds(answer.judgement.nodeLimit > 0 ? 0 : 400), m_stop);
        } else if (verdict == Judgement::Verdict::Passing && ++passing <= maxPassingErrors) {
            co_await sleepFor(Milliseconds(500 * passing), m_stop);
        } else if (verdict == Judgement::Verdict::Invalid && !m_leastTotal) {
            // The cursor of an earlier sync is no longer good.
            m_cursor.clear();
            m_cursors.clear();
            m_leastTotal = std::numeric_limits<qint64>::max();
        } else if (verdict != Judgement::Verdict::Undefined || !askForLess(answer.judgement.message)) {
            if (verdict == Judgement::Verdict::Undefined && m_lines.contains("# optional")) {
                co_return MetadataPage();
            }
            throw failure(answer.judgement.message);
        }
    }
}

Task<MetadataPager::Answer> MetadataPager::ask(QStringList lines, QJsonObject variables) {
    variables["first"] = m_size;
    variables["after"] = m_cursor.isEmpty() ? QJsonValue() : m_cursor;
    const auto [reply, error] =
        co_await attempt(askMetadata(m_session, lines.join('\n'), variables, Priority::List, m_stop));
    Answer answer;
    if (error) {
        // A gateway that tires of waiting says the same as Tableau's own time limit.
        const bool tooSlow = error->fault() == Fault::TimedOut || error->status() == 504;
        if (!tooSlow || m_size < 50) {
            throw Error(*error);
        }
        answer.judgement.verdict = Judgement::Verdict::Cut;
        co_return answer;
    }
    const QJsonObject data = reply.json["data"].toObject();
    answer = {judge(reply.json), data.isEmpty() ? QJsonObject() : data.begin()->toObject(), reply.objects};
    Judgement& judgement = answer.judgement;
    m_nodeLimit = judgement.nodeLimit > 0 ? judgement.nodeLimit : m_nodeLimit;
    if (judgement.verdict == Judgement::Verdict::Usable && !answer.connection.value("nodes").isArray()) {
        judgement.verdict = Judgement::Verdict::Passing;
        judgement.message = joinSentences(QStringList{Tr::tr("The reply contains no data.")} + judgement.doubts);
    } else if (judgement.verdict == Judgement::Verdict::Usable) {
        m_doubts << judgement.doubts;
        m_doubts.removeDuplicates();
    }
    co_return answer;
}

Task<QJsonObject> MetadataPager::readOneInParts() {
    const Answer bare = co_await ask(withoutLists(), m_variables);
    if (bare.judgement.verdict != Judgement::Verdict::Usable) {
        throw failure(bare.judgement.message);
    }
    QJsonObject node = bare.connection["nodes"][0].toObject();
    for (qsizetype line = 0; line < m_lines.size(); ++line) {
        if (const QRegularExpressionMatch list = nestedList(m_lines[line]); list.hasMatch()) {
            const std::optional<QJsonArray> items = co_await readNestedList(line);
            if (!items) {
                m_doubts << Tr::tr("%1 has more lineage links than Tableau's limits allow Tabwarden to read.")
                                .arg(inQuotes(node.value("name").toString()));
            } else if (!items->isEmpty()) {
                node[keyOf(list)] = *items;
            }
        }
    }
    QJsonObject connection = bare.connection;
    connection["nodes"] = QJsonArray{node};
    co_return connection;
}

Task<std::optional<QJsonArray>> MetadataPager::readNestedList(qsizetype line) {
    const QRegularExpressionMatch list = nestedList(m_lines[line]);
    QStringList lines = withoutLists();
    lines[line] =
        QString("%1: %2Connection(first: $size, after: $inner) %3{ pageInfo { hasNextPage endCursor } nodes %4 }")
            .arg(keyOf(list), list.captured(2), list.captured(3), list.captured(4));
    lines.replaceInStrings("$after: String", "$after: String, $size: Int, $inner: String");
    QJsonObject variables = m_variables;
    QJsonArray items;
    for (int size = std::clamp(m_nodeLimit / 2, 1, 1000); size > 0;) {
        variables["size"] = size;
        const Answer answer = co_await ask(lines, variables);
        if (answer.judgement.verdict != Judgement::Verdict::Usable) {
            size = answer.judgement.verdict == Judgement::Verdict::Cut ? size / 2 : 0;
            continue;
        }
        const QJsonValue page = answer.connection["nodes"][0][keyOf(list)];
        for (const QJsonValue item : page["nodes"].toArray()) {
            items << item;
        }
        if (!page["pageInfo"]["hasNextPage"].toBool()) {
            co_return items;
        }
        size = variables.value("inner") == page["pageInfo"]["endCursor"] ? 0 : size;
        variables["inner"] = page["pageInfo"]["endCursor"];
    }
    co_return std::nullopt;
}

QStringList MetadataPager::withoutLists() const {
    QStringList lines = m_lines;
    for (QString& line : lines) {
        // Something must stay in its place, since GraphQL refuses an empty selection and an unused variable.
        if (const QRegularExpressionMatch list = nestedList(line); list.hasMatch()) {
            line = "id " + list.captured(3);
        }
    }
    return lines;
}

bool MetadataPager::askForLess(const QString& complaint) {
    static const QRegularExpression quoted(R"(['"](\w+)['"])");
    QStringList named;
    for (const auto& match : quoted.globalMatch(complaint)) {
        named << match.captured(1);
    }
    for (const bool onlyNamed : {true, false}) {
        const QStringList before = m_lines;
        for (QString& line : m_lines) {
            const QStringList words = line.section('#', 0, 0).split(' ');
            const bool isNamed = std::ranges::any_of(named, [&](const QString& name) { return words.contains(name); });
            if (line.contains("# older:") && (isNamed || !onlyNamed)) {
                line = line.section("# older:", 1);
            }
        }
        if (m_lines != before) {
            return true;
        }
    }
    return false;
}

MetadataPage MetadataPager::accept(const QJsonObject& connection) {
    const MetadataPage page{connection["nodes"].toArray(), connection["pageInfo"]["endCursor"].toString(),
                            !connection["pageInfo"]["hasNextPage"].toBool(), connection["totalCount"].toInteger()};
    if (!page.isLast && (page.cursor.isEmpty() || m_cursors.contains(page.cursor))) {
        throw failure(Tr::tr("Tableau keeps returning the same pages. Try again later."));
    }
    m_cursors << page.cursor;
    m_cursor = page.cursor;
    if (m_leastTotal) {
        m_leastTotal = std::min(*m_leastTotal, page.total);
        for (const QJsonValue node : page.nodes) {
            m_seen << qHash(node["id"].toString());
        }
        if (page.isLast && m_seen.size() < *m_leastTotal) {
            m_doubts << Tr::tr("Tableau counts %L1 items in the Metadata API query %3 but listed %L2.")
                            .arg(*m_leastTotal)
                            .arg(m_seen.size())
                            .arg(m_name);
        }
    }
    return page;
}

Error MetadataPager::failure(const QString& reason) const {
    return m_session->transport().concealed(
        {Fault::Refused, Tr::tr("The Metadata API query %1 failed. %2").arg(m_name, reason)});
}

} // namespace tw
