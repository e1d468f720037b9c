#pragma once

#include "services/core/commandline.h"
#include "ui/kit/fields.h"

#include <QPointer>
#include <QWidget>

namespace tw {

/// One tab of the Settings window.
class SettingsPage : public QWidget, public Fields {
    Q_OBJECT

public:
    SettingsPage();

    /// Stores what the person has changed. Throws if it cannot, and the window then stays open.
    virtual void save() = 0;
    /// What does the same on the command line, if anything.
    virtual QList<CommandLine> commands() const { return {}; }

private:
    explicit SettingsPage(QFormLayout* form);
};

/// The tabs that the window and the features have registered.
class SettingsPages {
public:
    struct Tab {
        QString id;
        QString title;
        /// What can be set there. The palette searches it.
        QString about;
    };

    QList<Tab> tabs() const;
    /// The tab lasts as long as `owner`.
    void add(QObject* owner, const Tab& tab, const std::function<SettingsPage*()>& make);
    /// Opens the Settings window, at the first tab or the one named. It closes if the owner of a tab goes.
    void open(QWidget* parent, const QString& id = {});

private:
    struct Entry {
        QPointer<QObject> owner;
        Tab tab;
        std::function<SettingsPage*()> make;
    };

    QList<Entry> m_entries;
};

} // namespace tw
