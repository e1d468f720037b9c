#include "services/domain/naming.h"

#include "services/core/text.h"

namespace tw {

QStringList ownNamesOf(const QString& name, const QString& domain) {
    if (domain.isEmpty()) {
        return {name};
    }
    return {name, domain + '\\' + name, domain.section('.', 0, 0) + '\\' + name};
}

QStringList Names::exactTexts() const {
    QStringList texts = own;
    if (!path.isEmpty()) {
        texts << path << '/' + path;
    }
    texts.removeAll(QString());
    return texts;
}

QStringList Names::looseTexts() const {
    QStringList texts;
    std::ranges::transform(own, std::back_inserter(texts), folded);
    if (!path.isEmpty()) {
        const QString whole = '/' + folded(path);
        texts << whole;
        for (qsizetype slash = 0; slash >= 0; slash = whole.indexOf('/', slash + 1)) {
            texts << whole.mid(slash + 1);
        }
    }
    // A name can end in a space, which a file's cell or a person's typing leaves out.
    for (QString& text : texts) {
        text = text.trimmed();
    }
    texts.removeAll(QString());
    return texts;
}

Fit Names::fit(const QString& typed) const {
    if (!path.isEmpty() && typed == '/' + path) {
        return Fit::FromTop;
    }
    if (exactTexts().contains(typed)) {
        return Fit::Exact;
    }
    return looseTexts().contains(folded(typed).trimmed()) ? Fit::Loose : Fit::None;
}

} // namespace tw
