#include "services/inputs/inputs.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

namespace tw {

namespace {

void addToLine(CommandLine& line, const Parameter& parameter, const QStringList& values) {
    if (parameter.type == Parameter::Type::Flag) {
        line.addFlag(parameter.name, true);
    } else if (!parameter.isOption()) {
        line.arguments << values;
    } else if (values == QStringList{QString()}) {
        line.addFlag(parameter.clearFlag, !parameter.clearFlag.isEmpty());
    } else {
        for (const QString& value : values) {
            line.addOption(parameter.name, value);
        }
    }
}

} // namespace

Inputs& Inputs::setItems(const QString& name, const QList<ChosenItem>& items) {
    QSet<QString> seen;
    QList<ChosenItem> kept;
    for (const ChosenItem& each : items) {
        if (const QString key = each.item[field::parentId] + each.item.id(); !seen.contains(key)) {
            seen << key;
            kept << each;
        }
    }
    m_items[name] = kept;
    return *this;
}

Inputs& Inputs::setItems(const QString& name, const QList<Record>& items) {
    QList<ChosenItem> chosen;
    for (const Record& item : items) {
        chosen.append({item});
    }
    return setItems(name, chosen);
}

Inputs& Inputs::setTexts(const QString& name, const QStringList& texts) {
    m_texts[name] = texts;
    return *this;
}

Task<std::shared_ptr<Site>> lend(Site* site) {
    co_return std::shared_ptr<Site>(std::shared_ptr<Site>(), site);
}

Inputs& Inputs::setOtherSite(OtherSite site) {
    m_otherSite = std::move(site);
    return *this;
}

QList<Record> Inputs::items(const QString& name) const {
    QList<Record> records;
    std::ranges::transform(chosen(name), std::back_inserter(records), &ChosenItem::item);
    return records;
}

std::optional<QString> Inputs::given(const Input<QString>& input) const {
    return has(input.name) ? std::optional((*this)[input]) : std::nullopt;
}

Input<QString> Declaration::secret(Parameter parameter) {
    parameter.name = secretInput;
    return {add(std::move(parameter), Parameter::Type::Secret)};
}

Input<QList<Record>> Declaration::subjects(const Kinds& kinds) {
    return items({.name = "ID", .help = Tr::tr("LUIDs, names or paths"), .kinds = kinds});
}

Input<Record> Declaration::subject(const Kinds& kinds) {
    return item({.name = "ID", .help = Tr::tr("A LUID, name or path"), .kinds = kinds});
}

QString Declaration::add(Parameter parameter, Parameter::Type type) {
    parameter.type = type;
    return parameters.emplace_back(std::move(parameter)).name;
}

CommandLine Declaration::commandLine(const QString& command, const Inputs& inputs) const {
    CommandLine line{command};
    for (const Parameter& parameter : parameters) {
        if (parameter.type == Parameter::Type::Secret && !parameter.help.isEmpty()) {
            line.addFlag("--password-stdin", !inputs.texts(parameter.name).value(0).isEmpty());
        }
        if (!inputs.has(parameter.name) || parameter.type == Parameter::Type::Secret) {
            continue;
        }
        const QList<Record> items = inputs.items(parameter.name);
        if (parameter.kinds.size() > 1 && !items.isEmpty() && line.arguments.isEmpty()) {
            line.arguments << kindName(items.first().kind());
        } else if (parameter.kinds == Kinds{Kind::LineageNode} && parameter.lineageKind.isEmpty() && !items.isEmpty()) {
            line.arguments << items.first()[field::kind];
        }
        addToLine(line, parameter, parameter.isAboutItems() ? idsOf(items) : inputs.texts(parameter.name));
    }
    return line;
}

void Declaration::requireDeclared(const Inputs& inputs) const {
    for (const QString& name : inputs.names()) {
        if (std::ranges::count(parameters, name, &Parameter::name) == 0) {
            throw Error(Fault::Internal, QString("The input %1 is not declared.").arg(name));
        }
    }
}

} // namespace tw
