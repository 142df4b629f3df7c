connectors:
  - name: shop
    kind: http
    url: http://127.0.0.1:8700
    tools:
      - { name: get_customer, path: '/customers/{customer_id}' }
      - { name: get_order, path: '/orders/{order_id}' }
    settings:
      get_customer: { readOnly: true, allowSpeculative: true }
      get_order: { readOnly: true, allowSpeculative: true }
