#include "services/documents/references.h"

#include "services/documents/formula.h"

#include <QSet>

namespace tw {
namespace {

/// Reads the parts of the name that starts at `at`, and moves past it.
QStringList takeName(QStringView text, qsizetype& at) {
    QStringList parts;
    for (bool hasMore = true; hasMore;) {
        qsizetype end = text.indexOf(']', at);
        while (end >= 0 && text.mid(end).startsWith(u"]]")) {
            end = text.indexOf(']', end + 2);
        }
        end = end < 0 ? text.size() : end;
        parts << text.mid(at + 1, end - at - 1).toString().replace("]]", "]");
        hasMore = text.mid(end).startsWith(u"].[");
        at = end + (hasMore ? 2 : 1);
    }
    return parts;
}

FieldName fieldFrom(const QStringList& parts) {
    return {parts.size() > 1 ? parts.first() : QString(), parts.last()};
}

void addNamesIn(QStringView text, Naming naming, QList<FieldName>& fields) {
    for (qsizetype at = text.indexOf('['); at >= 0; at = text.indexOf('[', at)) {
        if (const QStringList parts = takeName(text, at); parts.size() > 1 || naming == Naming::Any) {
            fields << fieldFrom(parts);
        }
    }
}

} // namespace

QStringList nameParts(QStringView name) {
    qsizetype at = 0;
    return name.startsWith('[') ? takeName(name, at) : QStringList{name.toString()};
}

QString bareName(QStringView name) {
    return nameParts(name).last();
}

FormulaFacts factsOfFormula(const QString& formula) {
    using TokenKind = FormulaToken::Kind;
    static const QSet<QString> userFunctions{"USERNAME",      "FULLNAME",      "USERDOMAIN",
                                             "ISMEMBEROF",    "ISUSERNAME",    "ISFULLNAME",
                                             "ISCURRENTUSER", "USERATTRIBUTE", "USERATTRIBUTEINCLUDES"};
    FormulaFacts facts;
    const QList<FormulaToken> tokens = tokensOf(formula);
    bool isInDate = false;
    for (qsizetype index = 0; index < tokens.size(); ++index) {
        const auto& [kind, text] = tokens[index];
        if (kind == TokenKind::Other && text == u"#") {
            isInDate = !isInDate;
        } else if (kind == TokenKind::Function) {
            facts.callsUserFunction = facts.callsUserFunction || userFunctions.contains(text.toUpper());
        } else if (kind == TokenKind::Field && tokens.value(index + 1).text == u"." &&
                   tokens.value(index + 2).kind == TokenKind::Field) {
            index += 2;
            facts.fields.append({bareName(text), bareName(tokens[index].text)});
        } else if (kind == TokenKind::Field ||
                   (kind == TokenKind::Other && !isInDate && (text[0].isLetter() || text[0] == '_'))) {
            facts.fields.append({{}, bareName(text)});
        }
    }
    return facts;
}

void addNamedFields(const Element& element, Naming naming, QList<FieldName>& fields) {
    element.forEachAttribute([&](QStringView key, QStringView value) {
        if (key == u"formula" || (key == u"expression" && element.name() == u"groupfilter")) {
            fields << factsOfFormula(value.toString()).fields;
        } else if (key != u"caption" && !value.startsWith('"')) {
            addNamesIn(value, naming, fields);
        }
    });
    addNamesIn(element.text(), naming, fields);
}

QList<FieldName> fieldsNamedIn(const Element& element, Naming naming) {
    QList<FieldName> fields;
    element.walk([&](const Element& each) {
        addNamedFields(each, naming, fields);
        return true;
    });
    return fields;
}

} // namespace tw
