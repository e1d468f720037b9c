#include "services/documents/captions.h"

#include "services/documents/formula.h"
#include "services/documents/references.h"

namespace tw {

Captions::Captions(const Document& document) {
    for (const Document::Source& source : document.sources) {
        m_sources[source.name] = source.label();
        for (const Document::Field& field : source.fields) {
            m_fields[{source.name, field.name}] = field.label();
        }
    }
    for (const Document::Parameter& parameter : document.parameters) {
        m_fields[{"Parameters", parameter.name}] = parameter.caption.isEmpty() ? parameter.name : parameter.caption;
    }
}

QString Captions::inFormula(const QString& formula, const QString& source) const {
    using TokenKind = FormulaToken::Kind;
    const QList<FormulaToken> tokens = tokensOf(formula);
    QString shown;
    bool isInDate = false;
    // In one pass, since one field's caption can be another's name.
    for (qsizetype index = 0; index < tokens.size(); ++index) {
        const auto& [kind, text] = tokens[index];
        isInDate = isInDate != (kind == TokenKind::Other && text == u"#");
        QString written = text;
        QStringList parts{bareName(text)};
        if (kind == TokenKind::Field && tokens.value(index + 1).text == u"." &&
            tokens.value(index + 2).kind == TokenKind::Field) {
            index += 2;
            written += '.' + tokens[index].text;
            parts << bareName(tokens[index].text);
        }
        const FieldName field{parts.size() > 1 ? parts.first() : source, parts.last()};
        const bool isName = kind == TokenKind::Field ||
                            (kind == TokenKind::Other && !isInDate && (text[0].isLetter() || text[0] == '_'));
        QStringList captions{of(field)};
        if (field.source != source && m_sources.contains(field.source)) {
            captions.prepend(ofSource(field.source));
        }
        shown += isName && m_fields.contains(field) && captions != parts
                     ? '[' + captions.replaceInStrings("]", "]]").join("].[") + ']'
                     : written;
    }
    return shown;
}

} // namespace tw
