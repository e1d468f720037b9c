#include "services/cache/columnpath.h"

#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <cmath>

namespace tw {
namespace {

constexpr qsizetype mostDots = 3;

QList<const Stream*> streamsBehind(const Columns& columns, const Column& id, const QString& prefix) {
    for (const Column& column : columns) {
        if (!column.linkKinds.isEmpty() && (column.linkColumn.isEmpty() ? column.key : column.linkColumn) == id.key) {
            return streams(column.linkKinds);
        }
    }
    QList<const Stream*> listed = syncedStreams();
    listed.removeIf([](const Stream* each) { return each->fetcher != Fetcher::List; });
    if (const Stream* named = findKind(prefix == u"owner" ? kindName(Kind::User) : prefix); listed.contains(named)) {
        return {named};
    }
    // A LUID is unique on the site, so the item can be looked for everywhere.
    return listed;
}

const Column* ownColumn(const Columns& columns, const QString& name) {
    const auto byKey =
        std::ranges::find_if(columns, [&](const Column& each) { return folded(each.key) == folded(name); });
    const auto byLabel = std::ranges::find_if(
        columns, [&](const Column& each) { return !each.internal && folded(each.label) == folded(name); });
    if (const Column* exact = columns.find(name)) {
        return exact;
    }
    return byKey != columns.end() ? &*byKey : (byLabel != columns.end() ? &*byLabel : nullptr);
}

QString linkLabel(const Columns& columns, const Column& id, const QString& prefix) {
    return id.label != id.key && columns.find(prefix + "_id") != nullptr ? id.label : sentenceCase(prefix);
}

QVariant numberIn(const Column& column, const QString& text) {
    bool isWhole = false;
    bool isNumber = false;
    const qint64 whole = text.toLongLong(&isWhole);
    const double number = text.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number)) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 takes a number such as 100 or 2.5, not %2.").arg(column.key, inQuotes(text)));
    }
    return isWhole ? QVariant(whole) : QVariant(number);
}

bool flagIn(const Column& column, const QString& text) {
    const qsizetype index = QStringList{"true", "yes", "1", "false", "no", "0"}.indexOf(text.toLower());
    if (index < 0) {
        throw Error(Fault::BadInput, Tr::tr("%1 takes true or false, not %2.").arg(column.key, inQuotes(text)));
    }
    return index < 3;
}

QString timeTest(const Column& column, const QString& value, Comparison comparison, const QString& text,
                 SqlArguments& arguments) {
    timeFrom(text, column.key);
    TimeSpan span = parseTimeSpan(text).value_or(TimeSpan());
    switch (comparison) {
    case Comparison::Below:
        return value + " < " + arguments.add(span.from);
    case Comparison::AtMost:
        return value + " < " + arguments.add(span.to);
    case Comparison::Above:
        return value + " >= " + arguments.add(span.to);
    case Comparison::AtLeast:
        return value + " >= " + arguments.add(span.from);
    default:
        // "Equal to an age" means any time on that day.
        span = text.contains('-') ? span : parseTimeSpan(span.from.left(10)).value_or(span);
        return QString("(%1 >= %2 AND %1 < %3)").arg(value, arguments.add(span.from), arguments.add(span.to));
    }
}

/// A value is tried as it was typed too, since a name can begin or end with a space.
QString textTest(const QString& value, Comparison comparison, const QString& typed, SqlArguments& arguments) {
    if (comparison == Comparison::Is) {
        return QString("CAST(%1 AS TEXT) IN (%2, %3)").arg(value, arguments.add(typed), arguments.add(typed.trimmed()));
    }
    const QString text = arguments.add(folded(typed.trimmed()));
    return comparison == Comparison::Contains ? QString("instr(fold(%1), %2) > 0").arg(value, text)
                                              : QString("fold(%1) %2 %3").arg(value, symbolOf(comparison), text);
}

/// `comparison` must not be a negation.
QString valueTest(const Column& column, const QString& value, Comparison comparison, const QString& typed,
                  SqlArguments& arguments) {
    if (!column.ranks.isEmpty() && comparison != Comparison::Contains) {
        const qsizetype rank = column.ranks.indexOf(typed.trimmed().toLower());
        if (rank < 0) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 takes one of %2, not %3.").arg(column.key, column.ranks.join(", "), inQuotes(typed)));
        }
        return QString("(SELECT r.key FROM json_each(%1) r WHERE r.value = %2) %3 %4")
            .arg(arguments.add(column.ranks), value, symbolOf(comparison), QString::number(rank));
    }
    switch (column.type) {
    case Type::Integer:
    case Type::Decimal:
        return QString("%1 %2 %3").arg(value, symbolOf(comparison), arguments.add(numberIn(column, typed.trimmed())));
    case Type::Boolean:
        return value + " = " + arguments.add(flagIn(column, typed.trimmed()));
    case Type::Time:
        return timeTest(column, value, comparison, typed.trimmed(), arguments);
    case Type::List:
        return QString("(%1 != '[]' AND EXISTS (SELECT 1 FROM (SELECT %1 AS list) l, json_each(l.list) e WHERE %2))")
            .arg(value, textTest("e.value", comparison, typed, arguments));
    case Type::Text:
        break;
    }
    return textTest(value, comparison, typed, arguments);
}

void requireComparable(const Column& column, const Condition& condition, bool asksForNoValue) {
    const QList<Comparison> fitting = comparisonsFor(column.type);
    if (!fitting.contains(condition.comparison)) {
        QStringList symbols;
        std::ranges::transform(fitting, std::back_inserter(symbols), symbolOf);
        throw Error(Fault::BadInput, Tr::tr("%1 cannot be compared with %2. Use one of: %3")
                                         .arg(column.key, symbolOf(condition.comparison), symbols.join(' ')));
    }
    if (asksForNoValue && condition.comparison != Comparison::Is && condition.comparison != Comparison::IsNot) {
        throw Error(Fault::BadInput, Tr::tr("The filter %1 needs a value after its %2.")
                                         .arg(inQuotes(condition.text()), symbolOf(condition.comparison)));
    }
}

} // namespace

std::optional<ColumnPath> ColumnPath::find(const Columns& columns, const QString& name) {
    if (const Column* own = ownColumn(columns, name.trimmed())) {
        ColumnPath path;
        path.m_start = path.m_column = *own;
        return path;
    }
    return name.contains('.') && name.count('.') <= mostDots ? follow(columns, name.trimmed()) : std::nullopt;
}

std::optional<ColumnPath> ColumnPath::follow(const Columns& columns, const QString& name) {
    const QString prefix = name.section('.', 0, 0).toLower();
    ColumnPath path;
    for (const Stream* target : linksOf(columns).value(prefix)) {
        if (std::optional<ColumnPath> rest = find(target->columns, name.section('.', 1))) {
            rest->m_stream = target;
            path.m_targets.push_back(*rest);
        }
    }
    if (!path.isDotted()) {
        return std::nullopt;
    }
    const Column* id = columns.find(prefix + "_id");
    path.m_start = id != nullptr ? *id : *columns.find(field::id);
    const Column& end = path.m_targets.front().m_column;
    path.m_column = {.key = prefix + '.' + end.key,
                     .label = Tr::tr("%1: %2").arg(linkLabel(columns, path.m_start, prefix), end.label),
                     .type = end.type,
                     .look = end.look,
                     .internal = end.internal};
    return path;
}

ColumnPath ColumnPath::of(const Columns& columns, const QString& name) {
    if (std::optional<ColumnPath> path = find(columns, name)) {
        return *path;
    }
    const QMap<QString, QList<const Stream*>> links = linksOf(columns);
    const QString prefix = name.section('.', 0, 0).trimmed().toLower();
    if (name.contains('.') && links.contains(prefix)) {
        throw Error(Fault::BadInput,
                    Tr::tr("There is no column %1. After %2, use one of: %3.")
                        .arg(inQuotes(name), inQuotes(prefix + '.'), columnsOf(links[prefix]).keys().join(", ")));
    }
    throw Error(
        Fault::BadInput,
        joinSentences({Tr::tr("There is no column %1. Use one of: %2.").arg(inQuotes(name), columns.keys().join(", ")),
                       links.isEmpty()
                           ? QString()
                           : Tr::tr("For a column of a related item, put one of these and a dot before its name: %1.")
                                 .arg(links.keys().join(", "))}));
}

QList<const Stream*> ColumnPath::streams() const {
    QList<const Stream*> found = syncedStreams();
    found.removeIf([this](const Stream* each) {
        return each->fetcher == Fetcher::Alias || !m_start.sql.contains('.' + each->tableName());
    });
    for (const ColumnPath& target : m_targets) {
        found << target.m_stream << target.streams();
    }
    return found;
}

QString ColumnPath::valueSql(const QString& start) const {
    QStringList choices;
    for (const ColumnPath& target : m_targets) {
        // The inner query has a `t` of its own, which must not hide the row's.
        choices << QString("(SELECT linked_value FROM (SELECT t.id AS linked_id, %1 AS linked_value FROM %2 t) WHERE "
                           "linked_id = %3)")
                       .arg(target.valueSql(target.m_start.expression()), target.m_stream->table, start);
    }
    return choices.size() > 1 ? "coalesce(" + choices.join(", ") + ')' : choices.value(0, start);
}

QString ColumnPath::passes(const QString& start, const Test& test) const {
    QStringList selects;
    for (const ColumnPath& target : m_targets) {
        selects << "SELECT t.id FROM " + target.m_stream->table + " t WHERE " +
                       target.passes(target.m_start.expression(), test);
    }
    // Testing each linked item once is far quicker than looking one up for each row.
    return selects.isEmpty() ? test(start) : start + " IN (" + selects.join(" UNION ALL ") + ')';
}

ColumnPath::Tests ColumnPath::testSql(const QString& start, const Condition& condition, bool isUnsynced,
                                      SqlArguments& arguments) const {
    const bool isText = m_column.type == Type::List || (m_column.type == Type::Text && !m_column.internal);
    const bool asksForNoValue =
        condition.value.trimmed().isEmpty() || (!isText && condition.value.trimmed() == u"null");
    requireComparable(m_column, condition, asksForNoValue);
    const bool isNegation = condition.comparison == Comparison::IsNot || condition.comparison == Comparison::Lacks;
    const Test hasValue = [this](const QString& value) {
        return value + (m_column.type == Type::List ? " != '[]'" : " != ''");
    };
    const auto all = [&](const Test& test) { return '(' + passes(start, test) + ") IS TRUE"; };
    const auto allBut = [&](const Test& test) { return '(' + passes(start, test) + ") IS NOT TRUE"; };
    if (asksForNoValue) {
        return isNegation ? Tests{all(hasValue), isUnsynced ? "1" : all(hasValue)}
                          : Tests{isUnsynced ? "0" : allBut(hasValue), allBut(hasValue)};
    }
    const Comparison positive = condition.comparison == Comparison::IsNot
                                    ? Comparison::Is
                                    : (isNegation ? Comparison::Contains : condition.comparison);
    const Test holds = [&](const QString& value) {
        return valueTest(m_column, value, positive, condition.value, arguments);
    };
    const Test isKnownToFail = [&](const QString& value) {
        return '(' + hasValue(value) + " AND NOT (" + holds(value) + "))";
    };
    if (isNegation) {
        const QString others = allBut(holds);
        return {isUnsynced ? all(isKnownToFail) : others, others};
    }
    // Missing text usually means that there is none, while a missing number, flag or time means that Tableau did not
    // give it.
    const bool mayBeUnknown =
        isUnsynced ||
        (m_column.type != Type::List &&
         (m_column.type != Type::Text || (positive != Comparison::Is && positive != Comparison::Contains)));
    const QString passing = all(holds);
    return {passing, mayBeUnknown ? allBut(isKnownToFail) : passing};
}

bool ColumnPath::restsOnUnsynced(Database& database) const {
    return std::ranges::any_of(streams(), [&database](const Stream* each) {
        const StreamStatus status = statusOf(database, *each);
        return status.isIncomplete() && !status.hasBaseline;
    });
}

Columns columnsOf(const QList<const Stream*>& streams) {
    Columns all;
    for (const Stream* each : streams) {
        std::ranges::copy_if(each->columns, std::back_inserter(all),
                             [&all](const Column& column) { return all.find(column.key) == nullptr; });
    }
    return all;
}

QMap<QString, QList<const Stream*>> linksOf(const Columns& columns) {
    QMap<QString, QList<const Stream*>> links;
    for (const Column& column : columns) {
        if (column.key.endsWith("_id")) {
            links[column.key.chopped(3)] = streamsBehind(columns, column, column.key.chopped(3));
        } else if (column.key == field::id && column.isSubject && columns.find(field::itemId) == nullptr) {
            links["item"] = streamsBehind(columns, column, {});
        }
    }
    return links;
}

} // namespace tw
