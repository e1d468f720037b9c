#include "ui/plans/operationform.h"

#include "services/operations/catalog/catalog.h"
#include "ui/plans/planform.h"

#include <QRegularExpression>

namespace tw {
namespace {

using ParameterType = Parameter::Type;
/// Adds one field's value to the inputs. Throws Fault::BadInput if the field is required and empty.
using FieldReader = std::function<void(Inputs&)>;

FieldReader addItemsField(PlanForm& form, const Parameter& parameter) {
    const auto items = form.addItems(parameter.fieldName, parameter.label, parameter.kinds);
    return [=](Inputs& inputs) {
        if (items().isEmpty() && parameter.isRequired()) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1: type part of a name, and choose from the list.").arg(parameter.label));
        }
        inputs.setItems(parameter.name, items());
    };
}

FieldReader addItemField(PlanForm& form, const Parameter& parameter, const QList<Record>& suggested) {
    if (parameter.label.contains("%1")) {
        if (suggested.isEmpty()) {
            return [](Inputs&) {};
        }
        const auto wanted = form.addFlag(parameter.fieldName, parameter.label.arg(namesOf(suggested)), true);
        return [=](Inputs& inputs) { inputs.setItems(parameter.name, wanted() ? suggested : QList<Record>()); };
    }
    if (parameter.type == ParameterType::Items &&
        (parameter.kinds == Kinds{Kind::Group} || parameter.kinds == Kinds{Kind::User})) {
        return addItemsField(form, parameter);
    }
    const auto item = parameter.isRequired()
                          ? form.addItem(parameter.fieldName, parameter.label, parameter.kinds, suggested.value(0))
                          : form.addOptionalItem(parameter.fieldName, parameter.label, parameter.kinds, parameter.hint);
    return [=](Inputs& inputs) { inputs.setItems(parameter.name, asPicked(item())); };
}

FieldReader addTextField(PlanForm& form, const Parameter& parameter, const QString& initial) {
    std::function<QString()> text;
    if (!parameter.choices.isEmpty()) {
        text = form.addChoice(parameter.fieldName, parameter.label, parameter.choices, initial);
    } else if (parameter.type == ParameterType::File) {
        text = form.addPath(parameter.fieldName, parameter.label, initial, parameter.fileFilter);
    } else if (parameter.type == ParameterType::Secret) {
        text = form.addSecret(parameter.fieldName, parameter.label, {}, parameter.hint);
    } else {
        text = form.addText(parameter.fieldName, parameter.label, initial, parameter.hint);
    }
    return [=](Inputs& inputs) {
        if (text().isEmpty() && parameter.isRequired() && parameter.clearFlag.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("%1: this field must be filled in.").arg(parameter.label));
        }
        if (!text().isEmpty() || parameter.isRequired()) {
            inputs.setTexts(parameter.name, {text()});
        }
    };
}

FieldReader addField(PlanForm& form, const Parameter& parameter, const Inputs& suggested,
                     const QList<Record>& selected) {
    if (parameter.isAboutItems()) {
        return addItemField(form, parameter, suggested.items(parameter.name));
    }
    if (parameter.type == ParameterType::Flag) {
        const auto on = form.addFlag(parameter.fieldName, parameter.label);
        return [=](Inputs& inputs) { inputs.setFlag(parameter.name, on()); };
    }
    if (parameter.type == ParameterType::Texts && parameter.choices.isEmpty()) {
        const auto lines = form.addLines(parameter.fieldName, parameter.label, parameter.hint);
        return [=](Inputs& inputs) { inputs.setTexts(parameter.name, lines()); };
    }
    const bool startsFromItem = selected.size() == 1 && !parameter.initialColumn.isEmpty();
    return addTextField(
        form, parameter,
        suggested.texts(parameter.name)
            .value(0, startsFromItem ? selected.first().text(parameter.initialColumn) : parameter.initial));
}

} // namespace

QWidget* askForInputs(OpenSite& site, QWidget* parent, const Operation& operation, const QString& title,
                      const Inputs& fixed, const Inputs& suggested, const QList<Record>& selected) {
    QList<Parameter> asked = operation.parameters;
    asked.removeIf(
        [&fixed](const Parameter& parameter) { return parameter.label.isEmpty() || fixed.has(parameter.name); });
    if (asked.isEmpty()) {
        return PlanDialog::openFor(site, parent, plannerFor(site, operation, fixed));
    }
    auto* form = new PlanForm(site, title, parent);
    QList<FieldReader> readers;
    for (const Parameter& parameter : std::as_const(asked)) {
        readers << addField(*form, parameter, suggested, selected);
    }
    if (!operation.note.isEmpty()) {
        form->addNote(operation.note);
    }
    form->openWith(operation, [fixed, readers] {
        Inputs inputs = fixed;
        for (const FieldReader& read : readers) {
            read(inputs);
        }
        return inputs;
    });
    return form;
}

void openOperation(OpenSite& site, QWidget* parent, const Operation& operation, const MenuEntry& entry,
                   const QList<Record>& selected, const Inputs& suggested) {
    if (selected.isEmpty()) {
        askForInputs(site, parent, operation, entry.title, {}, suggested, {});
    } else if (entry.takes == MenuEntry::Takes::Suggestion) {
        askForInputs(site, parent, operation, entry.title, {}, operation.withSelected(suggested, selected), {});
    } else {
        const QString title = entry.title.contains("%1") ? entry.title.arg(namesOf(selected)) : entry.title;
        if (!operation.inputsFromSelection) {
            askForInputs(site, parent, operation, title, operation.withSelected({}, selected), suggested, selected);
            return;
        }
        site.read(
            parent,
            [operation, selected, flag = entry.flag](Database& database) {
                return Inputs(operation.inputsFromSelection(database, selected).setFlag(flag, !flag.isEmpty()));
            },
            [=, &site](const Inputs& fixed) {
                askForInputs(site, parent, operation, title, fixed, suggested, selected);
            });
    }
}

void openDroppedFile(OpenSite& site, QWidget* parent, const QString& file, const Record& project) {
    static const QRegularExpression tableauFile(R"(\.(twbx?|tdsx?|tflx?|hyper)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    const Inputs inputs = Inputs().set(input::file, file);
    if (file.contains(tableauFile)) {
        const Operation& publish = catalog()["publish"];
        openOperation(site, parent, publish, publish.entries.first(),
                      project.isNull() ? QList<Record>() : QList<Record>{project}, inputs);
    } else {
        PlanDialog::openFor(site, parent, plannerFor(site, catalog()["apply"], inputs));
    }
}

} // namespace tw
