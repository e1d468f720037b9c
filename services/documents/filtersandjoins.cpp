#include "services/documents/filtersandjoins.h"

#include "services/core/text.h"
#include "services/documents/references.h"

#include <QSet>

namespace tw {
namespace {

QString conditionOf(const Element& expression) {
    QStringList operands;
    std::ranges::transform(expression.children(), std::back_inserter(operands), conditionOf);
    return operands.isEmpty() ? expression[u"op"] : operands.join(' ' + expression[u"op"] + ' ');
}

/// A side that is itself a join has no name, and goes by the first of its tables that the condition names.
QString sideOf(const Element* relation, const QString& condition) {
    if (relation == nullptr || !(*relation)[u"name"].isEmpty()) {
        return relation == nullptr ? QString() : (*relation)[u"name"];
    }
    QSet<QString> tables;
    relation->walk([&tables](const Element& each) {
        tables << each[u"name"];
        return each.name() == u"relation";
    });
    for (const FieldName& column : factsOfFormula(condition).fields) {
        if (!column.source.isEmpty() && tables.contains(column.source)) {
            return column.source;
        }
    }
    return {};
}

/// "East" for the literal `"East"`, 2024-01-31 for `#2024-01-31#`, and the field's name for a member of Measure Names.
QString shownLiteral(QString literal) {
    if (literal.size() > 1 && (literal.startsWith('"') || literal.startsWith('#'))) {
        literal = literal.mid(1, literal.size() - 2).replace("\\\"", "\"");
    }
    if (literal.startsWith('[') && nameParts(literal).size() > 1) {
        const QString instance = bareName(literal);
        return instance.count(':') > 1 ? instance.section(':', 1, 1) : instance;
    }
    return literal == u"%null%" ? Tr::tr("Null") : (literal.isEmpty() ? Tr::tr("(empty)") : literal);
}

QString membersOf(const Element& step) {
    QStringList inner;
    for (const Element* each : step.all(u"groupfilter")) {
        inner << membersOf(*each);
    }
    const QString function = step[u"function"];
    if (function == u"member") {
        return shownLiteral(step[u"member"]);
    }
    if (function == u"level-members" || function == u"empty-level") {
        return function == u"empty-level" ? Tr::tr("no values") : Tr::tr("all values");
    }
    if (function == u"except") {
        return Tr::tr("%1 except %2").arg(inner.value(0), inner.mid(1).join(", "));
    }
    if (function == u"range") {
        return Tr::tr("%1 to %2").arg(shownLiteral(step[u"from"]), shownLiteral(step[u"to"]));
    }
    if (function == u"end") {
        return (step[u"end"] == u"bottom" ? Tr::tr("the bottom %1 of %2") : Tr::tr("the top %1 of %2"))
            .arg(step[u"count"] + (step[u"units"] == u"percent" ? "%" : ""), inner.join(", "));
    }
    if (function == u"order" || function == u"filter") {
        return (function == u"order" ? Tr::tr("%1, by %2") : Tr::tr("%1 where %2"))
            .arg(inner.join(", "), step[u"expression"]);
    }
    if (function == u"crossjoin" || function == u"intersection") {
        inner.removeAll(Tr::tr("all values"));
        return inner.size() < 2 ? inner.value(0, Tr::tr("all values")) : '(' + inner.join(Tr::tr(" and ")) + ')';
    }
    return inner.isEmpty() ? (function == u"union" ? Tr::tr("no values") : function) : inner.join(", ");
}

QString rangeOf(const Element& filter) {
    const QString least = filter.child(u"min").text();
    const QString most = filter.child(u"max").text();
    const QString included = filter[u"included-values"];
    if (least.isEmpty() && most.isEmpty()) {
        return included == u"non-null" ? Tr::tr("all values except Null")
                                       : (included == u"null" ? Tr::tr("only Null") : Tr::tr("all values"));
    }
    QString range = Tr::tr("%1 to %2").arg(shownLiteral(least), shownLiteral(most));
    if (least.isEmpty() || most.isEmpty()) {
        range = (most.isEmpty() ? Tr::tr("at least %1") : Tr::tr("at most %1")).arg(shownLiteral(least + most));
    }
    return included.endsWith("or-null") ? Tr::tr("%1, and Null").arg(range) : range;
}

QString periodOf(const Element& filter) {
    const QString unit = filter[filter[u"period-type"].isEmpty() ? u"period-type-v2" : u"period-type"];
    const QString anchor = filter[u"period-anchor"];
    return Tr::tr("the periods %1 to %2 by %3, where 0 is the one that holds %4")
        .arg(filter[u"first-period"], filter[u"last-period"], unit,
             anchor.isEmpty() ? Tr::tr("today") : shownLiteral(anchor));
}

} // namespace

QList<Document::Join> joinsIn(const Element& element, const QString& source) {
    QList<Document::Join> joins;
    // Where only older readers are given the relations, the logical tables have them too.
    const QList<const Element*> relations = element.all(u"connection/relation");
    for (const Element* top :
         relations.isEmpty() ? element.all(u"object-graph/objects/object/properties/relation") : relations) {
        top->walk([&](const Element& each) {
            if (each.name() == u"relation" && each[u"type"] == u"join") {
                const QString condition = conditionOf(each.child(u"clause").child(u"expression"));
                const QList<const Element*> sides = each.all(u"relation");
                joins.append({source, sideOf(sides.value(0), condition), sideOf(sides.value(1), condition),
                              each[u"join"].isEmpty() ? "inner" : each[u"join"], condition});
            }
            return true;
        });
    }
    QHash<QString, QString> captions;
    for (const Element* object : element.all(u"object-graph/objects/object")) {
        captions[(*object)[u"id"]] = (*object)[u"caption"];
    }
    for (const Element* each : element.all(u"object-graph/relationships/relationship")) {
        joins.append({source, captions.value(each->child(u"first-end-point")[u"object-id"]),
                      captions.value(each->child(u"second-end-point")[u"object-id"]), "relationship",
                      conditionOf(each->child(u"expression"))});
    }
    return joins;
}

Document::Filter filterFrom(const Element& element, const QString& source, const QString& sheet) {
    const QStringList parts = nameParts(element[u"column"]);
    const QString kind = element[u"class"];
    QStringList kept;
    for (const Element* each : element.all(u"groupfilter")) {
        kept << membersOf(*each);
    }
    if (kept.isEmpty()) {
        kept << (kind == u"relative-date" ? periodOf(element) : rangeOf(element));
    }
    return {
        {parts.value(parts.size() - 2, source), parts.last()}, sheet, kind, Tr::tr("Keeps %1").arg(kept.join(", "))};
}

} // namespace tw
